#include "mcts/model_files/model_file.h"
#include "tests/helpers/tiny_run.h"
#include "train/run/run_directory.h"
#include "train/stored_run/metrics.h"

namespace qubic::test {

TEST(Train, SelfPlayAloneTeachesTicTacToe) {
  const Scratch scratch;
  run_qubic({"train", source_file("configs/tic-tac-toe.toml"), "--set", "self_play.threats=false",
             "--out", scratch / "run", "--json"})
      .json();
  const Game game("tic-tac-toe");
  for (const Player seat : {Player::kFirst, Player::kSecond}) {
    const auto worst_for = [&](const std::string& file) {
      return worst_outcome(
          game, *load_agent(game, "model:sims=16,threats=off,file=" + scratch / file).create(),
          seat);
    };
    EXPECT_EQ(worst_for("run/model.h5"), Outcome::kDraw);
    // Random weights can stumble on a safe opening, so the control is several untrained networks.
    int beaten = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      scratch.write("untrained.h5", encode_model(Model::untrained(game.rules(), {}, seed)));
      beaten += worst_for("untrained.h5") == Outcome::kLoss ? 1 : 0;
    }
    EXPECT_GE(beaten, 5);
  }
}

TEST(Train, AModelToStartFromBringsItsShapeEvenFromAnotherGame) {
  const Scratch scratch;
  const std::string start = scratch.write(
      "start.h5", encode_model(Model::untrained(Rules::parse("qubic"), {8, 2, false}, 1)));
  const auto train = [&] {
    run_qubic({"train", "connect-four", "--set", "start_from=" + start, "--set", "iterations=1",
               "--set", "self_play.games=4", "--set", "evaluation.closing_games=0", "--out",
               scratch / "run", "--json"})
        .json();
    return load_model(scratch / "run").shape;
  };
  const NetworkShape shape = load_model(start).shape;
  EXPECT_EQ(train(), shape);
  std::filesystem::remove(start);
  EXPECT_EQ(train(), shape);
}

TEST(Train, TheMisereAndWildConfigsKeepTheirGamesValue) {
  const Scratch scratch;
  const auto worst = [&](const std::string& config, Player seat) {
    const Game game(run_qubic({"train", config, "--out", scratch / config, "--set",
                               "evaluation.closing_games=0", "--json"})
                        .json()["game"]
                        .get<std::string>());
    return worst_outcome(game, *load_agent(game, "model:file=" + scratch / config).create(), seat);
  };
  EXPECT_EQ(worst("misere", Player::kFirst), Outcome::kDraw);
  EXPECT_EQ(worst("misere", Player::kSecond), Outcome::kDraw);
  EXPECT_EQ(worst("wild", Player::kFirst), Outcome::kWin);
}

TEST(Train, LeavesTheDocumentedRunDirectoryAndSummary) {
  const Scratch scratch;
  const RunPaths run{scratch / "run"};
  const Json summary = run_qubic(tiny_run(run.root)).json();
  EXPECT_EQ(summary["model"], run.model().string());
  EXPECT_EQ(summary["iterations"], 3);
  EXPECT_EQ(summary["games"], 36);
  for (const char* key : {"positions", "simulations", "evaluations", "self_play_seconds",
                          "training_seconds", "seconds"}) {
    EXPECT_GT(summary[key], 0) << key;
  }
  EXPECT_EQ(summary["tournament"]["matches"].size(), 2);
  const std::vector<MetricsRow> rows = read_metrics(run.metrics());
  ASSERT_EQ(rows.size(), 3);
  EXPECT_GT(rows[2].held_out_policy_loss, 0);
  EXPECT_THAT(contents(run.report()), HasSubstr("Score against opponents"));
  for (const Path& file : {run.model(), run.checkpoint(), run.saved_model(2), run.shard(3)}) {
    EXPECT_EQ(Process({"h5dump", file}).wait().status, 0) << file;
  }
  EXPECT_EQ(Process({"sh", "-c", "\"$0\" " + summary["play"].get<std::string>().substr(6),
                     qubic_command({})[0]})
                .wait()
                .status,
            0);
}

TEST(Train, BadInputIsRefusedBeforeAnythingIsWritten) {
  const Scratch scratch;
  expect_bad_input(run_qubic(tiny_run(scratch / "run") + Words{"--set", "self_play.game=3"}),
                   "self_play.games");
  expect_bad_input(run_qubic({"train", "qubik", "--out", scratch / "run"}), "did you mean 'qubic'");
  EXPECT_FALSE(std::filesystem::exists(scratch / "run"));

  scratch.write("config.toml", "mine");
  expect_bad_input(run_qubic(tiny_run(scratch.path())), "holds no run");
  EXPECT_EQ(contents(scratch / "config.toml"), "mine");
}

TEST(Train, OneThreadMeansOneCore) {
  const Scratch scratch;
  const Stopwatch watch;
  const Finished finished = run_qubic(
      tiny_run(scratch / "run") +
      Words{"--threads", "1", "--set", "training.batch_size=512", "--set", "training.reuse=50"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_LT(finished.cpu_seconds, 1.1 * watch.seconds());
}

TEST(Train, TheTimeCapLeavesAUsableModel) {
  const Scratch scratch;
  const Json summary =
      run_qubic(tiny_run(scratch / "run", 100'000) + Words{"--minutes", "0.01"}).json();
  EXPECT_LT(summary["iterations"], 100'000);
  EXPECT_EQ(refusal([&] { load_agent(Game("qubic"), "model:file=" + scratch / "run"); }),
            "accepted");
}

TEST(Train, LogsGradedAccuracyAtEachEvaluation) {
  const Scratch scratch;
  const RunPaths run{scratch / "run"};
  run_qubic(tiny_run(run.root) + Words{"--game", "tic-tac-pro", "--set", "grading.positions=5"})
      .json();
  const std::vector<MetricsRow> rows = read_metrics(run.metrics());
  EXPECT_FALSE(rows[0].strength.graded_accuracy);
  EXPECT_EQ(rows[2].strength.graded_accuracy.value().share,
            run_qubic({"grade", run.graded_positions(), "--game", "tic-tac-pro", "--json",
                       "--agent", "model:sims=4,file=" + scratch / "run"})
                .json()["accuracy"]);
}

TEST(Train, AnyGridNeedsNoConfigAndItsFilesReadBack) {
  for (const char* game : {"grid:11x11,line=6,wild", "grid:2x3x21,line=4,gravity", "grid:3x2"}) {
    const Scratch scratch;
    Words command{"train", "--game", game, "--out", scratch / "run", "--json"};
    for (const char* key : {"iterations=1", "self_play.games=2", "self_play.simulations=4",
                            "evaluation.games=0", "evaluation.closing_games=0"})
      command = command + Words{"--set", key};
    EXPECT_EQ(run_qubic(command).json()["game"], game);
    EXPECT_EQ(run_qubic({"inspect", scratch / "run", "--json"}).json()["problems"], Json::array());
    EXPECT_EQ(
        run_qubic({"analyze", "--nodes", "10", "--agent", "model:sims=5,file=" + scratch / "run"})
            .status,
        0);
  }
}

}  // namespace qubic::test
