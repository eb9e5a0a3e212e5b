#include "eval/positions/position_file.h"

#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

constexpr std::array kEitherUse{RowUse::kOpening, RowUse::kTest};

// Each row as "MOVES|BEST;" or "MOVES|BEST|VALUE;", or else the reason for refusing the file.
std::string rows_in(const char* name, const std::string& text, RowUse use) {
  const Game game(name);
  std::string rows;
  const std::string reason = refusal([&] {
    read_rows(game, text, "f", use, [&](const PositionRow& row) {
      if (row.start.start() != Position()) rows += format_position(game, row.start.start()) + ':';
      rows += format_moves(game, row.start.moves()) + "|" +
              format_moves(game, row.best.to_vector()) +
              (row.value ? "|" + format_value(row.value) : "") + ";";
    });
  });
  return reason == "accepted" ? rows : reason;
}

void expect_rows(const char* game, const Words& texts, const std::string& rows) {
  for (const std::string& text : texts) {
    for (const RowUse use : kEitherUse) EXPECT_EQ(rows_in(game, text, use), rows) << text;
  }
}

void expect_refusal(const char* game, const std::string& text, const std::string& reason) {
  for (const RowUse use : kEitherUse)
    EXPECT_THAT(rows_in(game, text, use), HasSubstr(reason)) << text;
}

}  // namespace

TEST(PositionFile, ReadsAlikeAfterASpreadsheetSavesIt) {
  expect_rows("connect-four",
              {"4453\t1 2\t# win\n55\t3\n", "moves,best,value\n4453,1 2,# win\n55,3,\n",
               "sep=;\n\"4453\";\"1 2\"\n;;\n\"55\";\"3\"", "4453, 1 2\n55, 3",
               "My Connect 4 tests,\n4453,1 2,\"# a, b\"\n55,3",
               "```\n| Moves | Best move |\n|---|:-:|\n| 4453 | 1 2 |\n| 55 | 3 |\n```"},
              "4 4 5 3|1 2;5 5|3;");
  expect_rows("tic-tac-toe",
              {"x........ o\t22 33", "x........ o,22 33", "\"x........ o\";\"22 33\"",
               "X........\t2,2 3,3", "position,best\nx........,\"2,2 3,3\""},
              "x........ o:|22 33;");
  for (const char* text :
       {"111 444\t222\n111\t222", "111 444,222\n111,222", "111,444;222\n111;222"})
    EXPECT_EQ(rows_in("qubic", text, RowUse::kTest), "111 444|222;111|222;") << text;
}

TEST(PositionFile, PlaysAListOfMovesHoweverItIsSeparated) {
  expect_rows("qubic",
              {"111 444 222", "111,444,222", "111\t444\t222", "111; 444; 222", "1,1,1 4,4,4 2,2,2",
               "1. 111 444, 2. 222", "['111', '444', '222']", "Opening\n\t111 444 222",
               "moves\n111 444, 222", "startpos moves 111 444 222"},
              "111 444 222|;");
  for (const char* text :
       {"x........ o 22 33", "x........ o,22,33", "position,moves\nx........,22 33"})
    EXPECT_EQ(rows_in("tic-tac-toe", text, RowUse::kOpening), "x........ o:22 33|;") << text;
}

TEST(PositionFile, ColumnsGoByTheirNamesInAnyOrder) {
  expect_rows(
      "connect-four",
      {"id,Best Move,moves,value\n1,3,44,win", "Value;note;Position;best_moves\nWIN;\"a; #2\";44;3",
       "Exported,2024-01-01\n\nOpening,Moves,Solution,value\nTwo in the middle,4 4,3,win",
       "move 2\tmove 1\tbest\tvalue\nd2\td1\tc\twin"},
      "4 4|3|win;");
  expect_rows("qubic", {"Stellung,best\n111,444"}, "111|444;");
}

TEST(PositionFile, AScoreIsNeverPlayed) {
  expect_rows("connect-four",
              {"4453 4\n55 -1\n4 0", "4453,4\n55,-1\n4,0", "moves,score\n4453,4\n55,-1\n4,0"},
              "4 4 5 3||win;5 5||loss;4||draw;");
  expect_rows("connect-four", {"4453 4\n55 8"}, "4 4 5 3||win;5 5||win;");
  expect_rows("connect-four", {"moves score\n4453 4"}, "4 4 5 3||win;");
  expect_rows("connect-four", {"moves\n4453 4"}, "4 4 5 3 4|;");
  expect_refusal("connect-four", "4453 4", "as a last move, or as the position's score");
  expect_refusal("connect-four", "4453\t4\n55\t8", "f:2: '8' is not a move");
}

TEST(PositionFile, AFirstRowIsDroppedOnlyIfItIsProse) {
  expect_rows("connect-four", {"d1 d2 d3\nc1", "Some openings\nd1d2d3\nc"}, "4 4 4|;3|;");
  for (const char* first : {"NaN,444", "oops 111 444", "l11 444", "e4 e5", "abc,444"})
    expect_refusal("qubic", std::string(first) + "\n111 444", "f:1: ");
  expect_refusal("connect-four", "ddcz\nddce", "f:1: ");
}

TEST(PositionFile, ABoardMayTakeSeveralLines) {
  expect_rows("tic-tac-toe",
              {"x..\n...\n...\no\n\nx..\n.o.\n...\n", "\"x..\n...\n...\"\nx...o...."},
              "x........ o:|;x...o.... x:|;");
  expect_rows("tic-tac-toe", {"x..\n...\n... o\t22"}, "x........ o:|22;");
}

TEST(PositionFile, NamesBothReadingsOfARowThatHasTwo) {
  for (const char* text : {"4453 1 2", "4453,1,2", "4 5554"})
    expect_refusal("connect-four", text, "two ways: all its moves are played, or");
  for (const char* text : {"111 444\t222", "111 444,222"})
    EXPECT_THAT(
        rows_in("qubic", text, RowUse::kOpening),
        HasSubstr("all its moves are played, or '222' lists the best moves after '111 444'"));
  for (const char* text : {"11,22", "x........ o 22", "11 22   33", "position,moves\nx........,22"})
    EXPECT_THAT(rows_in("tic-tac-toe", text, RowUse::kTest), HasSubstr("two ways")) << text;
  expect_refusal("qubic", "moves,reply\n111,444", "f:1: the column 'reply' can be read two ways");
}

TEST(PositionFile, TakesNeitherRowNumbersNorAListOfPositionsForMoves) {
  expect_refusal("connect-four", "1,4453\n2,4432\n3,4344\n", "as the rows' numbers, or as moves");
  expect_refusal("connect-four", R"(["4453","44"])", "as several positions");
  expect_refusal("qubic", R"(["111 222", "333 444"])", "as several positions");
  expect_refusal("connect-four", "[\n  \"4453\",\n  \"44\"\n]\n", "has no position");
}

TEST(PositionFile, RefusesACellThatIsMissingOrOneTooMany) {
  for (const char* text : {"111,444,222\n,444", "111\t444\t222\n111\t\t222", "move1,move2\n,444"})
    expect_refusal("qubic", text, "f:2: a move follows an empty cell");
  expect_refusal("qubic", "moves,best\n111,444,222", "f:2: this row has 3 cells");
  expect_refusal("qubic", "moves,best\n,444", "f:2: this row has no position");
  expect_refusal("qubic", "111,#N/A", "f:1: '#N/A' is a spreadsheet's error value");
  expect_refusal("qubic", "111 444,222,win", "name the columns in a header");
  expect_refusal("qubic", "\"111\n444", "f:1: a quote is opened");
}

TEST(PositionFile, PascalPonsFileGivesHisPositionsAndValues) {
  const Path folder = source_file("../shared/data/connect-four");
  if (!std::filesystem::exists(folder))
    GTEST_SKIP() << "Pascal Pons' positions are not distributed with qubic";
  const Game game("connect-four");
  const std::vector<TestPosition> his = read_positions(game, folder / "Test_L2_R1");
  const std::vector<TestPosition> ours = read_positions(game, folder / "middle-easy.tsv");
  EXPECT_TRUE(std::ranges::equal(his, ours, {}, &TestPosition::position, &TestPosition::position));
  EXPECT_EQ(his.at(0).value, Outcome::kWin);
  EXPECT_EQ(his.at(2).value, Outcome::kLoss);
}

}  // namespace qubic::test
