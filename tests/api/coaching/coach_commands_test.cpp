#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Words review_of_a_lost_game() {
  return {"review", "--game", "tic-tac-toe", "--position", "22 12 11 33 31 13 21"};
}

}  // namespace

TEST(ReviewCommand, GivesAVerdictForEachPlyInJson) {
  const Json review = run_qubic(review_of_a_lost_game() + Words{"--json"}).json();
  ASSERT_EQ(review["moves"].size(), 7);
  EXPECT_EQ(review["losing_turn"], 2);
  EXPECT_EQ(review["losing_turn_proved"], true);
  EXPECT_EQ(review["moves"][0]["verdict"], "ok");
  EXPECT_TRUE(review["moves"][0]["better"].is_null());
  EXPECT_EQ(review["moves"][1]["verdict"], "blunder");
  EXPECT_EQ(review["moves"][1]["proved"], true);
  EXPECT_THAT(review["moves"][1]["better"].get<std::string>(),
              ::testing::AnyOf("11", "13", "31", "33"));
}

TEST(ReviewCommand, ShowsWhatItKnowsBeforeALongProof) {
  EXPECT_THAT(run_qubic({"review", "--game", "score-four", "--position", "1 16 4", "--agent",
                         "model:sims=5", "--nodes", "0", "--seconds", "3"})
                  .out,
              AllOf(HasSubstr("At first sight"), HasSubstr("for up to 3 seconds")));
}

TEST(ReviewCommand, StepsBothWaysAndPlaysOnFromATurn) {
  EXPECT_THAT(
      run_qubic(review_of_a_lost_game(), "p\nm\np\n99\n7\nplay\n2\nretry\n11\nposition\n").out,
      AllOf(HasSubstr("O lost the game at turn 2"), HasSubstr("This is the start"),
            HasSubstr("A blunder, proved: draw -> loss"), HasSubstr("Punished by"),
            HasSubstr("Turn 1 of 7"), HasSubstr("The game is over here"),
            HasSubstr("X (level:n=8) plays"), HasSubstr("Moves:\n22 11 ")));
}

TEST(ReviewCommand, PrintsItsStartAsPositionTakesIt) {
  EXPECT_THAT(run_qubic(review_of_a_lost_game(), "position\n").out,
              HasSubstr("Moves:\nstartpos\n"));
}

TEST(ReviewCommand, ReadsSavedGamesAndTournaments) {
  const Scratch scratch;
  const std::string directory = scratch / "match";
  run_qubic({"tournament", "--game", "cube3", "--agent", "random", "--agent", "heuristic",
             "--games", "2", "--out", directory});
  EXPECT_EQ(run_qubic({"review", directory, "--number", "2", "--json"}).json()["game"], "cube3");
  EXPECT_THAT(run_qubic({"review", source_file("tests/data/formats/game-1.toml")}).out,
              HasSubstr("X wins |"));
  expect_bad_input(run_qubic({"review", directory}), "--number is required");
  expect_bad_input(run_qubic({"review"}), "give one of");
  expect_bad_input(run_qubic({"review", "--position", "111 111"}), "111 is taken");
}

TEST(ReviewCommand, IsOfferedAtTheEndOfAGame) {
  EXPECT_THAT(run_qubic({"play", "--game", "tic-tac-toe", "--agent", "human", "--as", "x"},
                        "11\n21\n12\n22\n13\nreview\n4\nretry\n13\n")
                  .out,
              AllOf(HasSubstr("O lost the game at turn 2"), HasSubstr("   4  O        13")));
}

TEST(PuzzleCommand, TakesTheSolutionThatItsJsonGivesAndShowsItOnRequest) {
  const Words command{"puzzle", "--threats", "2", "--seed", "4", "--count", "1"};
  const Words line = run_qubic(command + Words{"--json"}).json()["puzzles"][0]["solution"];
  ASSERT_EQ(line.size(), 5);
  EXPECT_THAT(run_qubic(command, fmt::format("{}\n{}\n{}\n", line[0], line[2], line[4])).out,
              AllOf(HasSubstr("win in 2 threats"), HasSubstr("The reply is " + line[1]),
                    HasSubstr("Solved!"), HasSubstr("You solved 1 of 1")));
  EXPECT_THAT(run_qubic(command, "banana\nsolution\n").out,
              AllOf(HasSubstr("is not a move"), HasSubstr("Solution: " + line[0]),
                    HasSubstr("You solved 0 of 1")));
  expect_bad_input(run_qubic({"puzzle", "--theme", "quite"}), "quiet");
}

TEST(PuzzleCommand, CountsEachPuzzleThatWasTriedAndNoneThatWasOnlySkipped) {
  const Words command{"puzzle", "--threats", "2", "--seed", "4"};
  EXPECT_THAT(run_qubic(command, "next\ny\nhint\nq\n").out, HasSubstr("You solved 0 of 1 "));
}

}  // namespace qubic::test
