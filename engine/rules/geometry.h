#pragma once

#include <span>
#include <vector>

#include "engine/rules/bits.h"
#include "support/core/aligned_vector.h"

namespace qubic {

// A board's lines and its gravity, for sets of cells held in a Word, a DoubleWord or a Bitboard.
template <typename Set>
struct Geometry {
  using Cells = Set;

  AlignedVector<Cells> lines;
  Cells floor = 0;
  Cells raised = 0;  // The cells that need a mark under them.
  // Up is the next layer in a box and the previous row on a flat board: a shift left or right.
  int up_left = 0;
  int up_right = 0;

  // For each cell, the lines in which it is the lowest or the second lowest.
  std::vector<AlignedVector<Cells>> lines_led_by;

  // Lines that are shifts of each other, such as all those across, are tested all at once.
  struct Parallels {
    std::vector<int> offsets;  // Of a line's cells from its lowest.
    Cells lowest_cells = 0;
  };
  std::vector<Parallels> parallels;

  // The empty cells on which a mark may go.
  Cells playable(Cells occupied) const {
    return raised == 0 ? floor & ~occupied : (floor | above(occupied)) & ~occupied;
  }

  // The cells directly over and under the given ones. Without gravity there are none.
  Cells above(Cells cells) const {
    return never_shifts() ? 0 : (cells << up_left >> up_right) & raised;
  }
  Cells below(Cells cells) const {
    return never_shifts() ? 0 : (cells & raised) >> up_left << up_right;
  }

  // The cells of all complete lines among `marks`.
  Cells complete_lines(Cells marks) const {
    if constexpr (kIsMedium) return lines_lacking_at_most<0>(marks);
    return gather(marks, [&](Cells line) { return only_if((line & ~marks) == 0, line); });
  }

  // The cells that alone are missing from some line of `marks`, whether empty or not.
  Cells completing_cells(Cells marks) const {
    if constexpr (kIsMedium) return lines_lacking_at_most<1>(marks) & ~marks;
    return gather(marks, [&](Cells line) {
      const Cells missing = line & ~marks;
      return only_if(!has_several(missing), missing);
    });
  }

 private:
  static constexpr bool kIsLarge = std::same_as<Cells, Bitboard>;
  // A loop over its lines would not vectorise, but its shifts are cheap.
  static constexpr bool kIsMedium = std::same_as<Cells, DoubleWord>;

  // Only a Bitboard's shift costs more than this test.
  bool never_shifts() const { return kIsLarge && raised == 0; }

  // Without a branch, the loop over a small board's lines vectorises.
  static Cells only_if(bool condition, Cells cells) {
    if constexpr (kIsLarge) {
      return condition ? cells : 0;
    } else {
      return cells & -static_cast<Cells>(condition);
    }
  }

  // The cells of the lines that `marks` fill, or fill but for one cell.
  template <int Missing>
  Cells lines_lacking_at_most(Cells marks) const {
    Cells cells = 0;
    for (const auto& [offsets, lowest_cells] : parallels) {
      Cells full = lowest_cells;
      Cells nearly_full = lowest_cells;
      for (const int offset : offsets) {
        nearly_full = (nearly_full & (marks >> offset)) | full;
        full &= marks >> offset;
      }
      const Cells found = Missing == 0 ? full : nearly_full;
      if (found == 0) continue;
      for (const int offset : offsets) cells |= found << offset;
    }
    return cells;
  }

  // The union of cells_of(line) over the lines that `marks` may fill but for one cell. Such a line
  // has a mark on one of its two lowest cells, which spares a large board most of its lines.
  template <typename CellsOf>
  Cells gather(Cells marks, CellsOf cells_of) const {
    Cells cells = 0;
    const auto take = [&](std::span<const Cells> some) {
      for (const Cells line : some) cells |= cells_of(line);
    };
    if constexpr (kIsLarge) {
      for (const int cell : BitsOf{marks}) take(lines_led_by[cell]);
    } else {
      take(lines);
    }
    return cells;
  }
};

}  // namespace qubic
