#include "play/user_files/save_file.h"
#include "support/present/columns.h"
#include "tests/helpers/terminal.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Words two_people(const char* game) {
  return {"play", "--game", game,  "--agent", "human", "--name",
          "one",  "--name", "two", "--as",    "x"};
}

std::string transcript(const Words& arguments, const std::string& input) {
  const Finished finished = run_qubic(arguments, input);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return finished.out;
}

}  // namespace

TEST(Play, AWholeGameThroughAPipeIsMarkedWithoutColour) {
  const std::string out = transcript(two_people("tic-tac-pro"), "5\n1\n5\n1\n5\nn\n");
  EXPECT_THAT(out, AllOf(HasSubstr("Moves"), HasSubstr("|[O]|"), HasSubstr("/*O*/"),
                         HasSubstr("O (two) wins"), HasSubstr("fastest"), HasSubstr("Play again?"),
                         Not(HasSubstr("\x1b"))));
  EXPECT_THAT(out, ::testing::ContainsRegex("WINNER O — Score [12][0-9]{3}\\.[0-9]{2}\n"));
}

TEST(Play, AWholeGameOnATerminalIsInColour) {
  Terminal terminal(qubic_command({"play", "--game", "tic-tac-toe", "--agent", "human"}));
  terminal.read_until("X or O");
  terminal.type("X\n11\n21\n12\n22\n13\n");
  EXPECT_THAT(terminal.read_until("Play again?"),
              AllOf(HasSubstr("\x1b[32m X "), HasSubstr("\x1b[35m O "), HasSubstr("\x1b[33m[O]"),
                    HasSubstr("\x1b[31m*X*")));
  terminal.type("y\n");
  terminal.read_until("X or O");
  terminal.type("q\n");
  EXPECT_EQ(terminal.wait().status, 0);
}

TEST(Play, NoColorIsHonouredAndCtrlCLeavesTheTerminalAsItWas) {
  Terminal terminal(Words{"NO_COLOR=1"} + qubic_command({"play", "--as", "o"}));
  EXPECT_THAT(terminal.read_until("to move"),
              AllOf(HasSubstr("Robot: "), HasSubstr("[X]"), Not(HasSubstr("\x1b"))));
  terminal.type("\x03");
  EXPECT_EQ(terminal.wait().status, 130);
  EXPECT_TRUE(terminal.in_line_mode());
}

TEST(Play, BadLinesGetAReasonAndLeaveTheGameIntact) {
  const std::string out =
      transcript(two_people("tic-tac-pro"),
                 "5\n5\n5\n5\n0\nbanana\n" + std::string(1'000'000, '7') + "\n1\nq\n");
  EXPECT_THAT(out,
              AllOf(HasSubstr("column 5 is full"), HasSubstr("'0' is not a move"),
                    HasSubstr("'banana'"), HasSubstr("too long"), HasSubstr("   4  X         1"),
                    HasSubstr("   5  O      quit"), HasSubstr("The human quit")));
}

TEST(Play, TwoAgentsCanBeWatchedInEveryGameWithinEightyByTwentyFour) {
  for (const char* game :
       {"qubic", "score-four", "cube3", "tic-tac-pro", "tic-tac-toe:size=5,wild,gravity"}) {
    const std::string out = transcript({"play", "--game", game, "--agent", "heuristic", "--agent",
                                        "threat", "--color", "always", "--seed", "1"},
                                       "");
    EXPECT_THAT(out, HasSubstr("Play again?"));
    for (const std::string_view line : words(out, "\n")) EXPECT_LT(display_width(line), 80) << line;
    const std::string turn = transcript({"play", "--game", game, "--level", "easy", "--as",
                                         game == std::string("tic-tac-pro") ? "x" : "o"},
                                        "");
    const std::size_t board = turn.find("\n\n") + 2;
    EXPECT_LT(std::ranges::count(turn.substr(board, turn.find("to move") - board), '\n'), 24);
  }
}

TEST(Play, QuietDropsTheRemarksAndAnyBoardHasTheTopLevel) {
  EXPECT_THAT(transcript({"play", "--game", "tic-tac-toe:misere", "--as", "o", "--quiet"}, ""),
              AllOf(HasSubstr("level:n=8"), HasSubstr(" plays "), Not(HasSubstr("Robot"))));
}

TEST(Play, UndoHintsAndThreatsWorkAndTheFirstTwoUnrankTheGame) {
  EXPECT_THAT(transcript(two_people("tic-tac-toe"), "undo\n11\n21\n12\n33\nundo\n22\n13\n"),
              AllOf(HasSubstr("no move of yours"), HasSubstr("Took back the move 33"),
                    HasSubstr("not ranked: a move")));
  EXPECT_THAT(transcript(two_people("tic-tac-toe"), "11\n21\n12\n22\nhelp\nthreats\nhint\n13\n"),
              AllOf(HasSubstr("save FILE"), HasSubstr("has 11 12, needs 13"),
                    HasSubstr("has 21 22, needs 23"), HasSubstr("Hint: 13"),
                    HasSubstr("not ranked: a hint")));
}

TEST(Play, TheEndNamesTheLineAndAllowsUndoAndThePositionsText) {
  EXPECT_THAT(transcript(two_people("cube3"), "111\n112\n222\n113\nthreats\n333\nposition\nundo\n"),
              AllOf(HasSubstr(" x!"), HasSubstr("111 222 333, up through the layers on a diagonal"),
                    HasSubstr("xoo....../....x..../........x o\nMoves:\n111 112 222 113 333\n"),
                    HasSubstr("Took back the move 333")));
}

TEST(Play, LayersGoSideBySideOnRequest) {
  const auto in_one_row = ::testing::ContainsRegex("Layer 1 +Layer 2 +Layer 3 +Layer 4");
  EXPECT_THAT(transcript(two_people("qubic"), ""), Not(in_one_row));
  EXPECT_THAT(transcript(two_people("qubic"), "layout\n"), in_one_row);
  EXPECT_THAT(transcript(two_people("qubic") + Words{"--layout", "side"}, ""), in_one_row);
}

TEST(Play, NothingWrapsInANarrowTerminal) {
  constexpr int kColumns = 50;
  Terminal terminal(qubic_command({"play", "--level", "3", "--as", "o"}), kColumns);
  const std::string screen = terminal.read_until("to move");
  EXPECT_THAT(screen, HasSubstr("Seconds"));
  for (const std::string_view line : words(screen, "\r\n"))
    EXPECT_LT(display_width(line), kColumns) << line;
}

TEST(Play, AGameCanBeSavedContinuedAndReplayed) {
  const Scratch scratch;
  const std::string file = scratch / "a game.toml";
  const std::string other = scratch.write("other", "mine");
  EXPECT_THAT(transcript(two_people("tic-tac-toe") + Words{"--position", "x...o...."},
                         "12\nsave " + other + "\nsave " + file + "\nq\n"),
              HasSubstr("exists already"));
  EXPECT_EQ(contents(other), "mine");
  EXPECT_THAT(transcript({"play", "--load", file}, "21\n13\nsave\n"), HasSubstr("X (one) wins"));
  EXPECT_THAT(transcript({"replay", file}, ""),
              AllOf(HasSubstr("[O]| O "), HasSubstr("*X*|*X*|*X*")));

  std::string text = contents(file);
  text.replace(text.find("\"21 "), 3, "\"11");
  expect_bad_input(run_qubic({"replay", scratch.write("bad.toml", text)}),
                   "bad.toml:5: moves: move 2: 11 is taken");
}

TEST(Play, ASavedGameOfVersionOneStillOpens) {
  EXPECT_THAT(transcript({"replay", source_file("tests/data/formats/game-1.toml")}, ""),
              HasSubstr("WINNER X"));
}

TEST(Play, ASavedGameCannotStartAProgram) {
  const Scratch scratch;
  const Game game("qubic");
  const GameRecord record{.history = History(game), .players = {{{"human"}, {"ugi:command=true"}}}};
  expect_bad_input(run_qubic({"play", "--load", scratch.write("g", encode_saved_game(record))}),
                   "may not start a program");
}

TEST(Analyze, ShowsMovesTheForcedSequenceAndAHeatMap) {
  const Words command{"analyze", "--game", "tic-tac-toe", "--position", "xo..x...o"};
  const Json result = run_qubic(command + Words{"--json"}).json();
  EXPECT_EQ(result["value"], "win");
  EXPECT_EQ(result["forced_sequence"].size(), 3);
  EXPECT_EQ(result["moves"].size(), 5);
  EXPECT_EQ(result["moves"][0]["move"], result["move"]);
  EXPECT_THAT(run_qubic(command).out, AllOf(HasSubstr(" X | O |"), HasSubstr("The agent plays"),
                                            HasSubstr("Visits"), HasSubstr("Forced sequence")));
}

TEST(Analyze, FitsEightyByTwentyFour) {
  for (const char* game :
       {"qubic", "score-four", "connect-four", "tic-tac-pro", "grid:5x5x5", "grid:9x9,line=5"}) {
    const std::string out =
        run_qubic({"analyze", "--game", game, "--nodes", "0", "--agent", "rollout:sims=20"}).out;
    EXPECT_THAT(std::ranges::count(out, '\n'), AllOf(::testing::Gt(8), ::testing::Lt(24))) << out;
    for (const std::string_view line : words(out, "\n")) EXPECT_LT(display_width(line), 80) << out;
  }
}

TEST(Columns, WideCharactersTakeTwoAndColoursNone) {
  EXPECT_EQ(display_width("\x1b[32m田中\x1b[0m é"), 6);
  EXPECT_EQ(display_width(""), 0);
}

}  // namespace qubic::test
