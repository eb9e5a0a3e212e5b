#include "mcts/model_files/model_file.h"
#include "tests/helpers/tiny_run.h"
#include "train/run/run_directory.h"

namespace qubic::test {

// Each test gets networks of its own, since mpirun listens on every interface.
class Ranks : public ::testing::Test {
 protected:
  void SetUp() override {
#ifndef QUBIC_MPI
    GTEST_SKIP() << "built without MPI";
#endif
    if (Process(isolated({"ip", "link", "set", "lo", "up"})).wait().status != 0)
      GTEST_SKIP() << "needs iproute2 and network namespaces";
  }

  static Words isolated(const Words& command) {
    return Words{"unshare", "--map-root-user", "--net"} + command;
  }

  static Words on_ranks(const std::string& layout, const Words& arguments) {
    return isolated(Words{"sh", source_file("tests/data/mpirun.sh"), layout} +
                    qubic_command(arguments + Words{"--threads", "1"}));
  }

  Scratch scratch;
  RunPaths run{scratch / "run"};
};

TEST_F(Ranks, PlayTheSameGamesAsThreadsDo) {
  const Words more_games{"--set", "self_play.games=100"};
  const Finished finished = Process(on_ranks("3", tiny_run(run.root) + more_games)).wait();
  EXPECT_EQ(finished.json()["games"], 300);
  EXPECT_THAT(finished.err, HasSubstr("2 more ranks"));
  for (const char* threads : {"1", "2"}) {
    const RunPaths alone{scratch / threads};
    run_qubic(tiny_run(alone.root) + more_games + Words{"--threads", threads}).json();
    EXPECT_EQ(load_shard(run.shard(3)), load_shard(alone.shard(3)));
    EXPECT_EQ(load_model(run.model()), load_model(alone.model()));
  }
}

TEST_F(Ranks, PlayAndRateEachOfTheAlsoGames) {
  const Words mixed{"--set", "self_play.games=150", "--set", "also_games=['connect-four']",
                    "--set", "training.reuse=0.2"};
  const Json shared = Process(on_ranks("3", tiny_run(run.root, 2) + mixed)).wait().json();
  const Json alone = run_qubic(tiny_run(scratch / "alone", 2) + mixed).json();
  EXPECT_EQ(shared["also_games"][0]["ratings"], alone["also_games"][0]["ratings"]);
  EXPECT_EQ(load_model(run.model()), load_model(scratch / "alone"));
}

TEST_F(Ranks, GiveTheSameRatingsAsThreadsDo) {
  const Words rated{"--game", "connect-four",      "--set", "self_play.games=300",
                    "--set",  "training.reuse=0.2"};
  const Json shared = Process(on_ranks("3", tiny_run(run.root, 2) + rated)).wait().json();
  EXPECT_EQ(shared["ratings"], run_qubic(tiny_run(scratch / "alone", 2) + rated).json()["ratings"]);
  EXPECT_GT(run.read_strength(2).matches.at(0).games.games(), 6);
}

TEST_F(Ranks, FinishARunOverTcpFromSeparateNetworks) {
  EXPECT_EQ(Process(on_ranks("two-hosts", tiny_run(run.root))).wait().json()["iterations"], 3);
}

TEST_F(Ranks, StopTogetherAtTheTimeCapAndOnBadInput) {
  EXPECT_LT(Process(on_ranks("2", tiny_run(run.root, 100'000) + Words{"--minutes", "0.01"}))
                .wait()
                .json()["iterations"],
            100'000);
  const Finished refused = Process(on_ranks("2", tiny_run(run.root) + Words{"--seed", "2"})).wait();
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("seed is 1"));
}

TEST(Slurm, ALoneTaskOfAPmixClusterTrainsByItself) {
  const Scratch scratch;
  const Words lone_task{"env", "PMIX_RANK=0", "PMIX_NAMESPACE=slurm.pmix.7.0",
                        "SLURM_STEP_NUM_TASKS=1"};
  const Finished finished = Process(lone_task + qubic_command(tiny_run(scratch / "run", 1))).wait();
  EXPECT_EQ(finished.json()["games"], 12);
  EXPECT_THAT(finished.err, Not(HasSubstr("rank")));
}

}  // namespace qubic::test
