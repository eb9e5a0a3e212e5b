#include <csignal>
#include <thread>

#include "mcts/model_files/model_file.h"
#include "tests/helpers/shards.h"
#include "tests/helpers/tiny_run.h"
#include "tests/helpers/trainings.h"
#include "train/data/mixed_batch.h"

namespace qubic::test {

class AlsoGames : public ::testing::Test {
 protected:
  static Words mixed_run(const std::string& out, int iterations = 3) {
    return tiny_run(out, iterations) +
           Words{"--set", R"(also_games=["Connect-Four", "grid:3x3,misere"])"};
  }

  Scratch scratch;
  RunPaths run{scratch / "run"};
  RunPaths connect_four{run.root, Rules::parse("connect-four")};
  RunPaths misere{run.root, Rules::parse("tic-tac-toe:misere")};
};

TEST_F(AlsoGames, EachHasItsOwnShardsRatingsAndCurves) {
  const Json summary = run_qubic(mixed_run(run.root)).json();
  EXPECT_EQ(summary["games"], 36);
  ASSERT_EQ(summary["also_games"].size(), 2);
  EXPECT_EQ(summary["also_games"][1]["game"], "tic-tac-toe:misere");
  EXPECT_EQ(summary["also_games"][1]["ratings"].back()["iteration"], 3);
  EXPECT_EQ(load_shard(run.root / "also/connect-four/games/000003.h5").rules.name(),
            "connect-four");
  EXPECT_LE(read_metrics(misere.metrics()).at(2).shard.mean_plies, 9);
  EXPECT_GT(read_metrics(connect_four.metrics()).at(2).shard.mean_plies, 9);
  EXPECT_THAT(read_file(run.report(), kMegabyte), HasSubstr(">tic-tac-toe:misere</label>"));
  EXPECT_EQ(run_qubic({"inspect", run.root, "--json"}).json()["also_games"], summary["also_games"]);
}

TEST_F(AlsoGames, TheNetworkLearnsThemBetterThanOneThatOnlyTransfers) {
  const Words longer{"iterations=12", "self_play.games=60", "game=tic-tac-toe",
                     "training.learning_rate=0.02"};
  const std::string other = "grid:5x4,line=3,misere";
  train(tiny_order(scratch / "alone", longer));
  train(tiny_order(run.root, longer + Words{"also_games=['" + other + "']"}));
  const auto agent = [](const std::string& file) {
    return "model:sims=0,transfer=on,file=" + Spec::quote_value(file);
  };
  const Json results = run_qubic({"tournament", "--game", other, "--agent", agent(run.root),
                                  "--agent", agent(scratch / "alone"), "--games", "100", "--json"})
                           .json();
  EXPECT_GT(results["matches"][0]["score"], 0.7);
}

TEST_F(AlsoGames, KillsAndThreadsChangeNothing) {
  constexpr int kIterations = 24;
  const RunPaths whole{scratch / "whole", misere.also_game};
  const double seconds =
      run_qubic(mixed_run(whole.root, kIterations) + Words{"--threads", "1"}).json()["seconds"];
  Rng rng(1);
  for (int kill = 0; kill < 4; ++kill) {
    Process process(qubic_command(mixed_run(run.root, kIterations)));
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds * rng.uniform() / 3));
    process.send_signal(SIGKILL);
    process.wait();
  }
  run_qubic(mixed_run(run.root, kIterations)).json();
  EXPECT_EQ(load_model(run.model()), load_model(whole.model()));
  const std::vector<MetricsRow> rows = read_metrics(misere.metrics());
  ASSERT_EQ(rows.size(), kIterations);
  EXPECT_EQ(rows.back().held_out_value_loss,
            read_metrics(whole.metrics()).back().held_out_value_loss);
}

TEST_F(AlsoGames, ADamagedShardOfAnyOfThemIsNamedAndNoneIsWrittenOver) {
  run_qubic(mixed_run(run.root)).json();
  EXPECT_THAT(refusal([&] { refuse_file_of_a_run(misere.shard(2)); }), HasSubstr("own files"));
  std::filesystem::copy_file(connect_four.shard(3), misere.shard(3),
                             std::filesystem::copy_options::overwrite_existing);
  EXPECT_THAT(run_qubic({"inspect", run.root}).err, HasSubstr(misere.shard(3).string()));
  EXPECT_THAT(run_qubic(mixed_run(run.root, 4)).err, HasSubstr(misere.shard(3).string()));
}

TEST_F(AlsoGames, ABadListIsRefusedBeforeAnyWork) {
  const auto refused = [&](const std::string& list, const Words& more = {}) {
    return refusal([&] { tiny_order(run.root, Words{"also_games=" + list} + more); });
  };
  EXPECT_THAT(refused("['grid:4x4x4']"), HasSubstr("already learns qubic"));
  EXPECT_THAT(refused("['cube3', 'CUBE3']"), HasSubstr("already learns cube3"));
  EXPECT_THAT(refused("['conect-four']"),
              AllOf(HasSubstr("also_games"), HasSubstr("connect-four")));
  const std::string earlier =
      scratch.write("earlier.h5", encode_model(Model::untrained({}, {.fits_any_board = false}, 1)));
  EXPECT_THAT(refused("['score-four']", {"start_from=" + earlier}), HasSubstr("gravity"));
}

TEST(MixedBatch, DrawsFromEachGameInProportionToItsPositions) {
  const Game large("connect-four");
  const Game small("tic-tac-toe");
  ReplayWindow many(large, {});
  ReplayWindow few(small, {});
  const ReplayWindow none(small, {});
  const auto fill = [](ReplayWindow& window, const Game& game) {
    const TrainingConfig config{.self_play = {.games = 10, .simulations = 4}};
    window.add(play_shard({game, config, Model::untrained(game.rules(), {}, 1), 1}, {}).shard);
  };
  fill(many, large);
  fill(few, small);
  MixedBatch batch({&many, &none, &few}, 16'001);
  Rng rng(1);
  const auto parts = batch.draw(rng);
  EXPECT_EQ(parts[0].size() + parts[2].size(), 16'001);
  EXPECT_NEAR(static_cast<double>(parts[2].size()) / 16'001,
              static_cast<double>(few.size()) / static_cast<double>(few.size() + many.size()),
              0.04);
}

}  // namespace qubic::test
