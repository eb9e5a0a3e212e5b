#include "train/config/start.h"

#include "mcts/model_files/model_file.h"
#include "tests/helpers/testing.h"
#include "train/stored_run/stored_run.h"

namespace qubic::test {

class WarmStart : public ::testing::Test {
 protected:
  Json train(const Words& more, int iterations = 1) const {
    return run_qubic(Words{"train", "--out", run.root, "--json", "--set", "self_play.games=2",
                           "--set", fmt::format("iterations={}", iterations), "--set",
                           "evaluation.games=0", "--set", "evaluation.closing_games=0"} +
                     more)
        .json();
  }

  std::string start_of_new_run(const Words& more) const {
    std::filesystem::remove_all(run.root);
    train(more, 0);
    return run.read_config().start_from;
  }

  Scratch scratch;
  RunPaths run{scratch / "run"};
  Words board{"--game", "grid:6x6,line=4,gravity"};
};

TEST_F(WarmStart, ABoardWithNoConfigStartsFromTheGeneralModelAndSaysSo) {
  EXPECT_THAT(train(board)["verdict"].dump(), HasSubstr("from the shipped general model"));
  EXPECT_EQ(run.read_config().start_from, "general");
  EXPECT_EQ(load_model(run.saved_model(0)).weights,
            load_model(source_file("models/general.h5")).weights);
  EXPECT_EQ(train(board, 2)["iterations"], 2);
  EXPECT_EQ(train({run.root}, 3)["iterations"], 3);
}

TEST_F(WarmStart, AMisereBoardStartsFromTheGeneralModelOfItsKind) {
  train({"--game", "grid:6x4,line=4,misere"}, 0);
  EXPECT_EQ(load_model(run.saved_model(0)).weights,
            load_model(source_file("models/general-misere-wild.h5")).weights);
}

TEST_F(WarmStart, ConfigsTinyBoardsAndChosenNetworksStartFromNothing) {
  EXPECT_EQ(start_of_new_run(board + Words{"--set", "start_from="}), "");
  EXPECT_EQ(start_of_new_run(board + Words{"--set", "network.width=8"}), "");
  EXPECT_EQ(start_of_new_run({"--game", "connect-four"}), "");
  EXPECT_EQ(start_of_new_run({"--game", "grid:4x3"}), "");
  EXPECT_EQ(start_of_new_run({scratch.write("own.toml", "game = 'grid:6x6,line=4'")}), "");
  EXPECT_EQ(start_of_new_run({"connect-four", "--set", "start_from=General"}), "general");
}

TEST_F(WarmStart, OnlyAWildBoardStartsFromNothingForHavingMoreTime) {
  const auto is_warm = [](const char* game, double seconds) {
    Settings settings;
    start_warm_if_it_helps(settings, Rules::parse(game), seconds);
    return starts_from_general(settings);
  };
  EXPECT_TRUE(is_warm("grid:7x5,line=4,wild", 20));
  EXPECT_FALSE(is_warm("grid:7x5,line=4,wild", 600));
  EXPECT_TRUE(is_warm("grid:7x5,line=4", 600));
}

TEST_F(WarmStart, ARunThatBeganFromNothingGoesOnAsItBegan) {
  train(board + Words{"--set", "start_from="});
  EXPECT_THAT(train(board, 2)["verdict"].dump(), Not(HasSubstr("general")));
}

TEST_F(WarmStart, ASweepStartsFromNothingUnlessItVariesTheStart) {
  const auto first_model = [&](const Words& more, const std::string& group) {
    std::filesystem::remove_all(run.root);
    run_qubic(Words{"sweep", "--out", run.root, "--json", "--seeds", "1", "--set", "iterations=1",
                    "--set", "self_play.games=2", "--set", "self_play.simulations=2", "--set",
                    "grading.positions=0", "--set", "evaluation.games=0", "--set",
                    "evaluation.closing_games=0"} +
              board + more)
        .json();
    return load_model(RunPaths{run.root / group / "seed-1"}.saved_model(0)).weights;
  };
  const std::vector<float> general = load_model(source_file("models/general.h5")).weights;
  EXPECT_NE(first_model({}, "runs"), general);
  EXPECT_EQ(first_model({"--vary", "start_from='',general"}, "start_from=general"), general);
}

TEST_F(WarmStart, AMistypedStartIsAnsweredWithTheChoices) {
  expect_bad_input(run_qubic({"train", "qubic", "--out", run.root, "--set", "start_from=genral"}),
                   R"(a model or a run, "general")");
}

TEST_F(WarmStart, TheNameOfAShippedModelIsAnsweredWithItsPath) {
  expect_bad_input(run_qubic({"train", "qubic", "--out", run.root, "--set", "start_from=cube3"}),
                   "models/cube3.h5");
}

}  // namespace qubic::test
