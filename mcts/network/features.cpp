#include "mcts/network/features.h"

namespace qubic {

template <typename Cells>
void Features::describe(const Game& game, const Geometry<Cells>& geometry,
                        const Position& position) {
  const Board& board = game.board();
  const Player viewer = game.rules().wild ? Player::kFirst : position.mover();
  const auto own_marks = static_cast<Cells>(position.of(viewer));
  const auto opposing_marks = static_cast<Cells>(position.of(other(viewer)));
  const int first_opposing_kind = span_of(game.rules().line_length) - 1;

  // Branch-free, because which lines are live cannot be predicted.
  std::size_t live = 0;
  std::uint16_t index = 0;
  for (const Cells line : geometry.lines) {
    const int own = count_of(line & own_marks);
    const int opposing = count_of(line & opposing_marks);
    const int kind = own + opposing + static_cast<int>(opposing > 0) * first_opposing_kind;
    dead_lines_[index - live] = static_cast<std::uint8_t>(index);
    lines_[live] = {index++, static_cast<std::uint16_t>(kind)};
    live += static_cast<std::size_t>(own * opposing == 0);
  }
  line_count_ = live;
  dead_count_ = index - live;

  const int kinds_per_level = span_of(game.rules().height());
  const auto busy = static_cast<Cells>(board.busy_cells());
  std::size_t count = 0;
  // Cells on many lines go first, which makes the loops over their lines predictable.
  for (const Cells group : {busy, ~busy}) {
    Cells tier = geometry.playable(own_marks | opposing_marks);
    for (int height = 0; tier != 0; ++height, tier = geometry.above(tier)) {
      for (const int cell : BitsOf{tier & group}) {
        const int kind = game.rules().gravity ? board.level(cell) * kinds_per_level + height : 0;
        cells_[count++] = {static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(kind)};
      }
    }
  }
  cell_count_ = count;
  board_ = {static_cast<float>(count) / static_cast<float>(board.cell_count()),
            static_cast<float>(count % 2)};
}

Features::Features(const Game& game, const Position& position) {
  game.board().with_geometry([&](const auto& geometry) { describe(game, geometry, position); });
}

}  // namespace qubic
