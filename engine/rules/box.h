#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/rules/bits.h"
#include "engine/rules/rules.h"

namespace qubic {

// Cube, layer, row and column, each from 0. A board with fewer dimensions has 0 for the first ones.
using Coordinates = std::array<int, 4>;

// A board's cells as points in space.
class Box {
 public:
  struct Line {
    Bitboard cells;
    Coordinates step;  // From each cell to the next: -1, 0 or 1 on each axis.
  };

  explicit Box(const Rules& rules)
      : sides_{rules.cubes, rules.layers, rules.rows, rules.columns},
        cell_count_(rules.cell_count()),
        wraps_(rules.wrap) {}

  const Coordinates& sides() const { return sides_; }
  int cell_count() const { return cell_count_; }

  Coordinates coordinates(int cell) const;
  std::optional<int> cell_at(const Coordinates& at) const;

  // The cell that lies so far from this one, which with `wrap` may be across an edge.
  std::optional<int> cell_beyond(int cell, const Coordinates& offset) const;

  // Every line of so many cells. The box must have at most kMaxCells.
  std::vector<Line> lines(int length) const;

 private:
  Bitboard line_from(int cell, const Coordinates& step, int length) const;

  Coordinates sides_;
  int cell_count_;
  bool wraps_;
};

}  // namespace qubic
