#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

std::string moves_in(const char* name, const std::string& text) {
  const Game game(name);
  return format_moves(game, read_history(game, text).moves());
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

TEST(PositionReader, TakesMovesInLettersOnAFlatBoard) {
  for (const char* text : {"d1 d2 c1", "D1D2C1", "d d c", "ddc", "1. d1 d2 2. c1"})
    EXPECT_EQ(moves_in("connect-four", text), "4 4 3") << text;
  EXPECT_EQ(moves_in("tic-tac-toe", "b2 c1a3"), "22 13 31");
  EXPECT_EQ(moves_in("grid:15x8,line=5", "o8h8i1"), "8-15 8-8 1-9");
  EXPECT_EQ(moves_in("tic-tac-toe:wild", "a1xb2o c1 x"), "11x 22o 13x");
}

TEST(PositionReader, TakesTheEngineProtocolsWords) {
  for (const char* text : {"startpos moves 111 444", "position startpos moves 111 444"})
    EXPECT_EQ(moves_in("qubic", text), "111 444");
  EXPECT_EQ(moves_in("qubic", "startpos"), "");
  EXPECT_EQ(moves_in("qubic", "position fen " + corner() + " o moves 444"), "444");
}

TEST(PositionReader, TakesABoardOnSeveralLines) {
  const auto board_in = [](const char* name, const std::string& text) {
    return format_position(Game(name), read_history(Game(name), text).position());
  };
  for (const char* text :
       {"x..\n.o.\n..x", "X . .\r\n. O .\r\n. . X\r\no\r\n", "x../\n.o./\n..x o"})
    EXPECT_EQ(board_in("tic-tac-toe", text), "x...o...x o") << text;
  std::string by_layers = corner();
  std::ranges::replace(by_layers, '/', '\n');
  EXPECT_EQ(board_in("qubic", by_layers), corner() + " o");
  EXPECT_EQ(board_in("cube3", "x..\n...\n...\n\n...\n.o.\n...\n\n...\n...\n...\nx"),
            "x......../....o..../......... x");
}

TEST(PositionReader, DropsNoSignAndGuessesNothing) {
  for (const auto& [game, text, cause] : std::vector<std::array<const char*, 3>>{
           {"grid:5x5", "4,-3, 2,-1", "is not a move"},
           {"grid:5x5", "4-3-", "is not a move"},
           {"grid:5x5", "-43", "is not a move"},
           {"connect-four", "4- 3", "is not a move"},
           {"qubic", "1,1 1,2 2,2", "each needs 3 numbers"},
           {"grid:5x5", "(1,1,1) (2,2,2)", "each needs 2 numbers"},
           {"qubic", "111 . 222", "'.' is not a move"},
           {"qubic", "d1", "is not a move"},
           {"connect-four", "d1 d3", "d3 is not where the mark lands, which is d2"},
           {"connect-four", "d 1", "as the move d1, or as two moves"},
           {"connect-four", "1.234", "two ways"},
           {"tic-tac-toe", "x..\n.o\n...x", "differ in length"},
           {"cube3", "x.. ... ...\n... ... ...\n... ... ...", "side by side"}})
    EXPECT_THAT(refusal([&] { moves_in(game, text); }), HasSubstr(cause)) << text;
}

}  // namespace qubic::test
