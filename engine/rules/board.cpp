#include "engine/rules/board.h"

namespace qubic {

Board::Board(const Rules& rules)
    : size_(rules.size),
      layers_(rules.dimensions == 3 ? rules.size : 1),
      all_cells_(~Bitboard{0} >> (kMaxCells - cell_count())),
      floor_(all_cells_) {
  // Of the 27 steps in {-1, 0, 1}^3, the 13 after (0, 0, 0) give each direction once.
  for (int direction = 14; direction < 27; ++direction) {
    const Coordinates step{direction / 9 - 1, direction / 3 % 3 - 1, direction % 3 - 1};
    for (int cell = 0; cell < cell_count(); ++cell) {
      add_line(coordinates(cell), step, rules.line_length);
    }
  }
  assert(lines_.size() <= kMaxLines && rules.line_length <= kMaxLineLength);
  assert(!rules.wild || cell_count() <= Move::kSecondMarkOffset);
  if (!rules.gravity) return;
  (layers_ > 1 ? up_left_ : up_right_) = stack_count();
  for (const int cell : BitsOf{all_cells_}) {
    if (level(cell) > 0) raised_ |= bit(cell);
  }
  floor_ &= ~raised_;
}

void Board::add_line(Coordinates start, const Coordinates& step, int length) {
  Bitboard line = 0;
  for (int i = 0; i < length; ++i) {
    const std::optional<int> cell = cell_at(start);
    if (!cell) return;
    line |= bit(*cell);
    for (std::size_t axis = 0; axis < start.size(); ++axis) start[axis] += step[axis];
  }
  lines_.push_back(line);
  for (const int cell : BitsOf{line}) {
    lines_through_[cell].push_back(line);
    if (lines_through_[cell].size() > 4) busy_cells_ |= bit(cell);
  }
}

Coordinates Board::coordinates(int cell) const {
  return {cell / (size_ * size_), cell / size_ % size_, cell % size_};
}

std::optional<int> Board::cell_at(const Coordinates& at) const {
  const auto [layer, row, column] = at;
  const auto within = [](int value, int limit) { return value >= 0 && value < limit; };
  if (!within(layer, layers_) || !within(row, size_) || !within(column, size_)) return std::nullopt;
  return (layer * size_ + row) * size_ + column;
}

Bitboard Board::complete_lines(Bitboard marks) const {
  Bitboard cells = 0;
  for (const Bitboard line : lines_) cells |= line & -static_cast<Bitboard>((line & ~marks) == 0);
  return cells;
}

int Board::level(int cell) const {
  const int slice = cell / stack_count();
  return layers_ > 1 ? slice : size_ - 1 - slice;
}

}  // namespace qubic
