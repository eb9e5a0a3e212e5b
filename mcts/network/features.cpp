#include "mcts/network/features.h"

#include <utility>

namespace qubic {

template <typename Cells>
void Features::list_cells(const Game& game, const Geometry<Cells>& geometry, Cells occupied) {
  const int kinds_per_level = span_of(game.rules().height());
  Cells tier = geometry.playable(occupied);
  playable_count_ = count_of(tier);
  std::size_t count = 0;
  for (int height = 0; tier != 0; ++height, tier = geometry.above(tier)) {
    for (const int cell : BitsOf{tier}) {
      const int kind =
          game.rules().gravity ? game.board().level(cell) * kinds_per_level + height : 0;
      if (height > 0)
        supports_[count - playable_count_] =
            rank_of_cell_[lowest_of(geometry.below(bit<Cells>(cell)))];
      rank_of_cell_[cell] = static_cast<Rank>(count);
      cells_[count++] = {static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(kind)};
    }
  }
  cell_count_ = count;
  board_ = {static_cast<float>(count) / static_cast<float>(game.board().cell_count()),
            static_cast<float>(count % 2)};
}

template <typename Cells>
void Features::list_lines(const Game& game, const Geometry<Cells>& geometry,
                          const Position& position) {
  const Player viewer = game.rules().wild ? Player::kFirst : position.mover();
  const auto own_marks = static_cast<Cells>(position.of(viewer));
  const auto opposing_marks = static_cast<Cells>(position.of(other(viewer)));
  const int length = game.rules().line_length;
  const int first_opposing_kind = span_of(length) - 1;
  const int dead = line_kinds(game.rules());

  // A counting sort by kind, without branches: which lines are live cannot be predicted.
  const std::span<const Cells> all = geometry.lines;
  std::array<std::uint16_t, kMaxLines> kinds;
  std::array<Rank, kMaxLines> places;  // Among the lines of the kind.
  std::array<Rank, 2 * kMaxCells> starts{};
  for (std::size_t line = 0; line < all.size(); ++line) {
    const int own = count_of(all[line] & own_marks);
    const int opposing = count_of(all[line] & opposing_marks);
    const int live_kind = own + opposing + static_cast<int>(opposing > 0) * first_opposing_kind;
    const int kind = live_kind + static_cast<int>(own * opposing != 0) * (dead - live_kind);
    kinds[line] = static_cast<std::uint16_t>(kind);
    places[line] = starts[kind]++;
  }
  Rank end = 0;
  std::uint16_t member_count = 0;
  for (int kind = 0; kind < dead; ++kind) {
    const Rank count = std::exchange(starts[kind], end);
    if (count == 0) continue;
    const int marks = kind > first_opposing_kind ? kind - first_opposing_kind : kind;
    end += count;
    runs_[run_count_++] = {static_cast<std::uint16_t>(kind), starts[kind], end,
                           static_cast<std::uint16_t>(length - marks), member_count};
    member_count += count * (length - marks);
  }
  assert(member_count <= kMostMembers);
  line_count_ = starts[dead] = end;
  for (std::size_t line = 0; line < all.size(); ++line)
    lines_[starts[kinds[line]] + places[line]] = {static_cast<std::uint16_t>(line), kinds[line]};

  Rank* member = members_.data();
  for (const auto [line, kind] : lines()) {
    for (const int cell : BitsOf{all[line] & ~(own_marks | opposing_marks)})
      *member++ = rank_of_cell_[cell];
  }
}

Features::Features(const Game& game, const Position& position) {
  game.board().with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
    list_cells(game, geometry, static_cast<Cells>(position.occupied()));
    list_lines(game, geometry, position);
  });
}

}  // namespace qubic
