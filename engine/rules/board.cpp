#include "engine/rules/board.h"

#include <algorithm>

namespace qubic {
namespace {

Coordinates coordinates_in(const Coordinates& sides, int cell) {
  return {cell / (sides[1] * sides[2]), cell / sides[2] % sides[1], cell % sides[2]};
}

std::optional<int> cell_in(const Coordinates& sides, const Coordinates& at) {
  int cell = 0;
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    if (at[axis] < 0 || at[axis] >= sides[axis]) return std::nullopt;
    cell = cell * sides[axis] + at[axis];
  }
  return cell;
}

// No cells if the line leaves the box.
Bitboard line_from(const Coordinates& sides, Coordinates at, const Coordinates& step, int length) {
  Bitboard line = 0;
  for (int i = 0; i < length; ++i) {
    const std::optional<int> cell = cell_in(sides, at);
    if (!cell) return 0;
    line |= bit(*cell);
    for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] += step[axis];
  }
  return line;
}

}  // namespace

std::vector<Bitboard> lines_of(const Rules& rules) {
  const Coordinates sides{rules.layers, rules.rows, rules.columns};
  std::vector<Bitboard> lines;
  // Of the 27 steps in {-1, 0, 1}^3, the 13 after (0, 0, 0) give each direction once.
  for (int direction = 14; direction < 27; ++direction) {
    const Coordinates step{direction / 9 - 1, direction / 3 % 3 - 1, direction % 3 - 1};
    for (int cell = 0; cell < rules.cell_count(); ++cell) {
      if (const Bitboard line =
              line_from(sides, coordinates_in(sides, cell), step, rules.line_length))
        lines.push_back(line);
    }
  }
  return lines;
}

Board::Board(const Rules& rules)
    : sides_{rules.layers, rules.rows, rules.columns},
      cell_count_(rules.cell_count()),
      stack_count_(cell_count_ / rules.height()),
      all_cells_(~Bitboard{0} >> (kMaxCells - cell_count_)),
      wide_{.lines = lines_of(rules)} {
  assert(lines().size() <= kMaxLines);
  for (const Bitboard line : lines()) {
    for (const int cell : BitsOf{line}) lines_through_[cell].push_back(line);
  }
  for (const int cell : BitsOf{all_cells_}) {
    const int slice = cell / stack_count_;
    levels_[cell] = static_cast<std::uint8_t>(layers() > 1 ? slice : rows() - 1 - slice);
    (rules.gravity && level(cell) > 0 ? wide_.raised : wide_.floor) |= bit(cell);
  }
  if (wide_.raised != 0) (layers() > 1 ? wide_.up_left : wide_.up_right) = stack_count_;
  narrow_ = {{lines().begin(), lines().end()},
             static_cast<Word>(wide_.floor),
             static_cast<Word>(wide_.raised),
             wide_.up_left,
             wide_.up_right};
}

Coordinates Board::coordinates(int cell) const { return coordinates_in(sides_, cell); }

std::optional<int> Board::cell_at(const Coordinates& at) const { return cell_in(sides_, at); }

Coordinates Board::step_along(Bitboard line) const {
  Coordinates step = coordinates(lowest_of(line & (line - 1)));
  std::ranges::transform(step, coordinates(lowest_of(line)), step.begin(), std::minus());
  return step;
}

int Board::slant_of(Bitboard line) const {
  return static_cast<int>(std::ranges::count_if(step_along(line), std::identity()));
}

}  // namespace qubic
