#include "eval/strength/position_file.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

std::string moves_in(const char* name, const std::string& text) {
  const Game game(name);
  return format_moves(game, read_history(game, text).moves());
}

// Each row as "MOVES|LISTED;".
std::string rows_in(const char* name, const std::string& text, RowUse use) {
  const Game game(name);
  std::string rows;
  read_rows(game, text, "f", use, [&](const History& start, MoveSet listed) {
    rows += format_moves(game, start.moves()) + "|" + format_moves(game, listed.to_vector()) + ";";
  });
  return rows;
}

std::string corner() {
  return "x.............../................/................/................";
}

}  // namespace

TEST(PositionReader, TakesMovesAsPeopleWriteThem) {
  for (const char* text :
       {"111 444 222", "111,444,222", "111; 444; 222;", "1. 111 444 2. 222", "1.111 2.444 3.222",
        "1) 111 444 2) 222", R"("111","444","222",,)", "(1,1,1) (4,4,4) (2,2,2)",
        "1,1,1 4,4,4 2,2,2", "111.0,444.0,222.0", "['111', '444', '222']"})
    EXPECT_EQ(moves_in("qubic", text), "111 444 222") << text;
  EXPECT_EQ(moves_in("tic-tac-pro", "4453"), "4 4 5 3");
  EXPECT_EQ(moves_in("score-four", "11 2"), "11 2");
  EXPECT_EQ(moves_in("tic-tac-toe:wild", "1. 11X 2,2 o"), "11x 22o");
}

TEST(PositionReader, PlaysMovesAfterAPosition) {
  for (const char* rest : {" o 222 333", ",O,222,333", " 222 333", " o 1... 222 2. 333"})
    EXPECT_EQ(moves_in("qubic", corner() + rest), "222 333") << rest;
}

TEST(PositionReader, NamesWhatItCannotTake) {
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{",444,222", "empty cell"},
                                          {"111,,222", "empty cell"},
                                          {"111 444.", "'444.' is neither"},
                                          {"111 111", "111 is taken"},
                                          {"1.11444E+05", "spreadsheet"},
                                          {corner() + " x 222", "it is o's turn"}})
    EXPECT_THAT(refusal([&] { moves_in("qubic", text); }), HasSubstr(cause));
}

TEST(PositionFile, OpeningsPlayTheMovesThatFollowAPosition) {
  for (const char* rest : {" o 222 333", " o,222,333", " o\t222\t333", " o, 222, 333"})
    EXPECT_EQ(rows_in("qubic", corner() + rest, RowUse::kOpening), "222 333|;") << rest;
  for (const char* rest : {" o\t222 333", " o,222 333"})
    EXPECT_EQ(rows_in("qubic", corner() + rest, RowUse::kOpening), "|222 333;") << rest;
}

TEST(PositionFile, TestsReadAlikeAfterASpreadsheetOrEditorSavesThem) {
  for (const char* text : {"4453\t1 2\t# win\n55\t3\n", "moves,best,value\n4453,1 2,# win\n55,3,\n",
                           "sep=;\n\"4453\";\"1 2\"\n;;\n\"55\";\"3\"", "4453 1 2\n55    3"})
    EXPECT_EQ(rows_in("tic-tac-pro", text, RowUse::kTest), "4 4 5 3|1 2;5 5|3;") << text;
  for (const char* text : {"111 444\t222\n111\t222", "111 444,222\n111,222",
                           "111 444   222\n111    222", "111,444;222\n111;222"})
    EXPECT_EQ(rows_in("qubic", text, RowUse::kTest), "111 444|222;111|222;") << text;
  for (const RowUse use : {RowUse::kOpening, RowUse::kTest})
    EXPECT_EQ(rows_in("qubic", "moves,Best move\n111,444", use), "111|444;");
  EXPECT_EQ(rows_in("qubic", "111,444,222", RowUse::kTest), "111 444 222|;");
  EXPECT_EQ(rows_in("qubic", corner() + " o 444\t222", RowUse::kTest), "444|222;");
  EXPECT_EQ(rows_in("qubic", corner() + " o 444 222", RowUse::kTest), "|222 444;");
}

TEST(PositionFile, AnEmptyFirstCellIsRefusedButAnIndentIsNot) {
  for (const char* text : {"111,444\n,444", "111\t444\n\t444"})
    EXPECT_THAT(refusal([&] { rows_in("qubic", text, RowUse::kOpening); }),
                HasSubstr("f:2: a move follows an empty cell"));
  EXPECT_EQ(rows_in("qubic", "Opening\n\t111 444\n  222", RowUse::kOpening), "111 444|;222|;");
}

TEST(PositionFile, ADamagedFirstRowIsNotTakenForAHeader) {
  EXPECT_THAT(refusal([] { rows_in("qubic", "NaN,444\n111,444", RowUse::kOpening); }),
              HasSubstr("f:1: 'nan' is not a move"));
}

}  // namespace qubic::test
