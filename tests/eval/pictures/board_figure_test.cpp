#include "eval/pictures/board_figure.h"

#include "engine/notation/position_reader.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(PositionFigure, SaysWhoseMoveItIsOrWhoHasWon) {
  const auto figure = [](const char* name, const char* moves) {
    const Game game(name);
    return position_figure(game, read_history(game, moves).position());
  };
  EXPECT_THAT(figure("tic-tac-toe", "11"), HasSubstr("O to move"));
  EXPECT_THAT(figure("tic-tac-toe", "11 21 12 22 13"), HasSubstr("X has won"));
  EXPECT_THAT(figure("tic-tac-toe:misere", "11 21 12 22 13"), HasSubstr("O has won"));
  EXPECT_THAT(figure("tic-tac-toe", "12 11 21 13 23 22 31 32 33"), HasSubstr("A draw"));
}

}  // namespace qubic::test
