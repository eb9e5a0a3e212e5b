#pragma once

#include <vector>

#include "engine/rules/bits.h"

namespace qubic {

// A board's lines and its gravity, for sets of cells held in a Word or a Bitboard.
template <typename Set>
struct Geometry {
  using Cells = Set;

  std::vector<Cells> lines;
  Cells floor = 0;
  Cells raised = 0;  // The cells that need a mark under them.
  // Up is the next layer in a box and the previous row on a flat board: a shift left or right.
  int up_left = 0;
  int up_right = 0;

  // The empty cells on which a mark may go.
  Cells playable(Cells occupied) const {
    return raised == 0 ? floor & ~occupied : (floor | above(occupied)) & ~occupied;
  }

  // The cells directly over and under the given ones. Without gravity there are none.
  Cells above(Cells cells) const { return (cells << up_left >> up_right) & raised; }
  Cells below(Cells cells) const { return (cells & raised) >> up_left << up_right; }

  // The cells of all complete lines among `marks`. Without branches, these two loops vectorise.
  Cells complete_lines(Cells marks) const {
    Cells cells = 0;
    for (const Cells line : lines) cells |= line & -static_cast<Cells>((line & ~marks) == 0);
    return cells;
  }

  // The cells that alone are missing from some line of `marks`, whether empty or not.
  Cells completing_cells(Cells marks) const {
    Cells cells = 0;
    for (const Cells line : lines) {
      const Cells missing = line & ~marks;
      cells |= missing & -static_cast<Cells>(!has_several(missing));
    }
    return cells;
  }
};

}  // namespace qubic
