#include "mcts/network/features.h"

namespace qubic {

Features::Features(const Game& game, const Position& position) {
  const Board& board = game.board();
  const Player viewer = game.rules().wild ? Player::kFirst : position.mover();
  const Bitboard own_marks = position.of(viewer);
  const Bitboard opposing_marks = position.of(other(viewer));

  // Branch-free, because which lines are live cannot be predicted.
  std::size_t live = 0;
  std::uint8_t index = 0;
  for (const Bitboard line : board.lines()) {
    const int own = std::popcount(line & own_marks);
    const int opposing = std::popcount(line & opposing_marks);
    const int kind = own + opposing + static_cast<int>(opposing > 0) * (kMaxLineLength - 1);
    dead_lines_[index - live] = index;
    lines_[live] = {index++, static_cast<std::uint8_t>(kind)};
    live += static_cast<std::size_t>(own * opposing == 0);
  }
  line_count_ = live;
  dead_count_ = index - live;

  const Bitboard empty = board.all_cells() & ~position.occupied();
  std::size_t count = 0;
  // Cells on many lines go first, which makes the loops over their lines predictable.
  for (const Bitboard group : {board.busy_cells(), ~board.busy_cells()}) {
    Bitboard tier = board.playable(position.occupied());
    for (int height = 0; tier != 0; ++height, tier = board.above(tier)) {
      for (const int cell : BitsOf{tier & group}) {
        const int kind = game.rules().gravity ? board.level(cell) * kMaxLineLength + height : 0;
        cells_[count++] = {static_cast<std::uint8_t>(cell), static_cast<std::uint8_t>(kind)};
      }
    }
  }
  cell_count_ = count;
  board_ = {static_cast<float>(count) / static_cast<float>(board.cell_count()),
            static_cast<float>(std::popcount(empty) % 2)};
}

}  // namespace qubic
