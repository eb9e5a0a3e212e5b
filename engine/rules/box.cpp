#include "engine/rules/box.h"

#include <set>

namespace qubic {

Coordinates Box::coordinates(int cell) const {
  Coordinates at{};
  for (std::size_t axis = at.size(); axis-- > 0; cell /= sides_[axis])
    at[axis] = cell % sides_[axis];
  return at;
}

std::optional<int> Box::cell_at(const Coordinates& at) const {
  int cell = 0;
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    if (at[axis] < 0 || at[axis] >= sides_[axis]) return std::nullopt;
    cell = cell * sides_[axis] + at[axis];
  }
  return cell;
}

std::optional<int> Box::cell_beyond(int cell, const Coordinates& offset) const {
  Coordinates at = coordinates(cell);
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    at[axis] += offset[axis];
    if (wraps_) at[axis] = (at[axis] % sides_[axis] + sides_[axis]) % sides_[axis];
  }
  return cell_at(at);
}

// No cells if the line leaves the box, or comes round to its own start.
Bitboard Box::line_from(int cell, const Coordinates& step, int length) const {
  Bitboard line = 0;
  std::optional<int> next = cell;
  for (int i = 0; i < length; ++i, next = cell_beyond(*next, step)) {
    if (!next || (i > 0 && next == cell)) return 0;
    line |= bit(*next);
  }
  return line;
}

std::vector<Box::Line> Box::lines(int length) const {
  // Of the 81 steps in {-1, 0, 1}^4, the 40 after (0, 0, 0, 0) give each direction once.
  constexpr int kSteps = 81;
  std::vector<Line> lines;
  std::set<Bitboard> seen;  // With `wrap`, several starts and directions can give the same cells.
  for (int direction = kSteps / 2 + 1; direction < kSteps; ++direction) {
    const Coordinates step{direction / 27 - 1, direction / 9 % 3 - 1, direction / 3 % 3 - 1,
                           direction % 3 - 1};
    bool has_room = true;
    for (std::size_t axis = 0; axis < step.size(); ++axis)
      has_room = has_room && (step[axis] == 0 || sides_[axis] > 1);
    for (int cell = 0; has_room && cell < cell_count(); ++cell) {
      const Bitboard line = line_from(cell, step, length);
      if (line != 0 && seen.insert(line).second) lines.push_back({line, step});
    }
  }
  return lines;
}

}  // namespace qubic
