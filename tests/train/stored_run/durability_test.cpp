#include <csignal>
#include <cstdlib>
#include <thread>

#include "mcts/model_files/model_file.h"
#include "tests/helpers/tiny_run.h"
#include "train/run/inspection.h"
#include "train/stored_run/metrics.h"

namespace qubic::test {

class DurableRun : public ::testing::Test {
 protected:
  int iteration() const {
    return std::filesystem::exists(run.model()) ? load_model(run.model()).iteration : 0;
  }

  Scratch scratch;
  RunPaths run{scratch / "run"};
};

TEST_F(DurableRun, KilledAtRandomAndResumedEqualsUninterrupted) {
  const int kills = std::getenv("QUBIC_EXHAUSTIVE") != nullptr ? 50 : 6;
  const int iterations = 10 * kills;
  const RunPaths whole{scratch / "whole"};
  const double iteration_seconds =
      run_qubic(tiny_run(whole.root, iterations)).json()["seconds"].get<double>() / iterations;

  Rng rng(1);
  int landed = 0;
  for (int kill = 0; kill < kills && iteration() < iterations; ++kill) {
    Process process(qubic_command(tiny_run(run.root, iterations)));
    wait_until([&] { return DirectoryLock::is_held(run.root) || iteration() == iterations; });
    std::this_thread::sleep_for(
        std::chrono::duration<double>(8 * iteration_seconds * rng.uniform()));
    process.send_signal(SIGKILL);
    landed += process.wait().status == 128 + SIGKILL ? 1 : 0;
    for (const Path& folder : {run.root, run.games(), run.models()}) {
      for (const Path& file : files_in(folder, ".h5"))
        EXPECT_EQ(refusal([&] { inspect_file(file); }), "accepted");
    }
  }
  EXPECT_GT(landed, 0);
  RecordProperty("kills", landed);
  run_qubic(tiny_run(run.root, iterations)).json();
  EXPECT_EQ(load_model(run.model()), load_model(whole.model()));
  const std::vector<MetricsRow> rows = read_metrics(run.metrics());
  ASSERT_EQ(rows.size(), iterations);
  EXPECT_EQ(rows.back().policy_loss, read_metrics(whole.metrics()).back().policy_loss);
}

TEST_F(DurableRun, ALiveRunIsInspectedButNotJoinedAndStopsOnASignal) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const int before = iteration();
    Process process(qubic_command(tiny_run(run.root, 100'000)));
    wait_until([&] { return iteration() > before; });
    EXPECT_EQ(run_qubic({"inspect", run.root, "--json"}).json()["training_now"], true);
    expect_bad_input(run_qubic(tiny_run(run.root, 100'000)), "in use by another process");
    process.send_signal(signal);
    EXPECT_EQ(process.wait().status, 130);
    EXPECT_EQ(read_metrics(run.metrics()).size(), iteration());
  }
}

TEST_F(DurableRun, AChangeThatDoesNotFitIsRefusedByName) {
  run_qubic(tiny_run(run.root)).json();
  expect_bad_input(run_qubic(tiny_run(run.root) + Words{"--set", "network.width=16"}),
                   "network.width is 8");
  expect_bad_input(run_qubic(tiny_run(run.root, 2)), "iterations is 2");
  EXPECT_EQ(run_qubic(tiny_run(run.root, 5)).json()["iterations"], 5);
}

TEST_F(DurableRun, AFullDiskNamesThePathAndKeepsTheModel) {
  run_qubic(tiny_run(run.root)).json();
  const Model good = load_model(run.model());
  const Finished full =
      Process(Words{"prlimit", "--fsize=5000"} + qubic_command(tiny_run(run.root, 5))).wait();
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, AllOf(HasSubstr(run.root.string()), HasSubstr("cannot write")));
  EXPECT_EQ(inspect_run(run, 1)["problems"], Json::array());
  EXPECT_EQ(load_model(run.model()), good);
}

TEST_F(DurableRun, DamageIsNamedAndNeverReplacesTheModel) {
  run_qubic(tiny_run(run.root)).json();
  const Model good = load_model(run.model());
  for (const Path& file : {run.checkpoint(), run.shard(3)}) {
    const std::string whole = contents(file);
    overwrite(file, whole.substr(0, whole.size() / 2));
    for (const Words& command : {tiny_run(run.root, 5), Words{"inspect", run.root}}) {
      const Finished finished = run_qubic(command);
      EXPECT_EQ(finished.status, 2);
      EXPECT_THAT(finished.err, HasSubstr(file.string() + ": damaged"));
    }
    EXPECT_EQ(load_model(run.model()), good);
    overwrite(file, whole);
  }
  std::filesystem::remove(run.shard(3));
  EXPECT_THAT(run_qubic(tiny_run(run.root, 5)).err, HasSubstr("training without it"));
  EXPECT_EQ(iteration(), 5);
}

TEST_F(DurableRun, LostMetricsAreReportedAndDoNotStopTheRun) {
  run_qubic(tiny_run(run.root)).json();
  overwrite(run.metrics(), "");
  EXPECT_THAT(run_qubic({"inspect", run.root}).err, HasSubstr("0 rows for 3 iterations"));
  std::filesystem::remove(run.metrics());
  EXPECT_THAT(run_qubic(tiny_run(run.root, 4)).err, HasSubstr("has lost rows"));
  EXPECT_EQ(iteration(), 4);
}

TEST_F(DurableRun, ADivergedLossKeepsTheLastGoodModel) {
  Model huge = Model::untrained(Rules(), {8, 1}, 1);
  for (float& weight : huge.weights) weight *= 1e6F;
  const Finished finished =
      run_qubic(tiny_run(run.root) +
                Words{"--set", "start_from=" + scratch.write("huge.h5", encode_model(huge)),
                      "--set", "training.learning_rate=10"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("The last good model is kept"));
  EXPECT_EQ(load_model(run.model()), huge);
}

TEST_F(DurableRun, ANewRunStartsFromAnothersModelAndOutlivesIt) {
  run_qubic(tiny_run(scratch / "parent")).json();
  const Words from_parent{"--set", "start_from=" + scratch / "parent"};
  expect_bad_input(run_qubic(tiny_run(run.root) + from_parent + Words{"--set", "network.blocks=2"}),
                   "network.blocks");
  EXPECT_FALSE(std::filesystem::exists(run.root));
  run_qubic(tiny_run(run.root, 1) + from_parent).json();
  EXPECT_EQ(load_model(run.saved_model(0)).weights, load_model(scratch / "parent").weights);
  std::filesystem::remove_all(scratch / "parent");
  EXPECT_EQ(run_qubic(tiny_run(run.root, 2) + from_parent).json()["iterations"], 2);
}

TEST_F(DurableRun, TheDiskCapDeletesOldShardsButNotTheWindow) {
  run_qubic(tiny_run(run.root, 8) + Words{"--set", "storage.shard_megabytes=0.001"}).json();
  EXPECT_THAT(files_in(run.games(), ".h5"), ElementsAre(run.shard(6), run.shard(7), run.shard(8)));
  run_qubic(tiny_run(scratch / "all", 8)).json();
  EXPECT_EQ(files_in(scratch / "all/games", ".h5").size(), 8);
  EXPECT_EQ(load_model(run.model()), load_model(scratch / "all"));
}

TEST_F(DurableRun, MemoryIsFlatOnceTheWindowIsFull) {
  const auto peak_after = [&](int iterations) {
    const Finished finished =
        run_qubic(tiny_run(scratch / std::to_string(iterations), iterations) +
                  Words{"--set", "self_play.games=100", "--set", "training.reuse=0.1"});
    EXPECT_EQ(finished.status, 0);
    return finished.peak_megabytes;
  };
  EXPECT_LT(peak_after(80), 1.1 * peak_after(8));
}

TEST_F(DurableRun, WithoutAGpuCudaSaysWhy) {
  const Finished finished =
      Process(Words{"CUDA_VISIBLE_DEVICES="} +
              qubic_command(tiny_run(run.root) + Words{"--set", "training.device=cuda"}))
          .wait();
  expect_bad_input(finished, "cannot train on cuda: ");
}

}  // namespace qubic::test
