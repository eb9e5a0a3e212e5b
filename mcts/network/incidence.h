#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "mcts/network/network_kernels.h"

namespace qubic {

// Which cells lie on which lines, laid out for summing vectors over either. Short lists are padded
// with the spare cell or line, whose vector must be zero, so that the sums need next to no loops.
template <int Width>
class Incidence {
 public:
  using K = Kernels<Width>;
  using Vector = typename K::Vector;

  explicit Incidence(const Board& board) {
    for (auto& lines : cell_lines_) lines.fill(kNoLine);
    for (std::size_t line = 0; line < board.lines().size(); ++line) {
      line_cells_[line].fill(kNoCell);
      int count = 0;
      for (const int cell : BitsOf{board.lines()[line]}) {
        line_cells_[line][count++] = static_cast<Offset>(cell * Width);
        *std::ranges::find(cell_lines_[cell], kNoLine) = static_cast<Offset>(line * Width);
      }
    }
    for (const int cell : BitsOf{board.all_cells()}) {
      above_[cell] = std::countr_zero(board.above(bit(cell)));
      below_[cell] = std::countr_zero(board.below(bit(cell)));
    }
  }

  Vector sum_over_line(int line, const typename K::Cells& cells) const {
    const Offset* const members = line_cells_[line].data();
    Vector sum = sum_of_four(cells[0].data(), members);
    if (members[4] != kNoCell) sum += at(cells[0].data(), members[4]);
    return sum;
  }

  Vector sum_through_cell(int cell, const typename K::Lines& lines) const {
    const Offset* next = cell_lines_[cell].data();
    Vector sum = sum_of_four(lines[0].data(), next);
    for (next += 4; *next != kNoLine; next += 4) sum += sum_of_four(lines[0].data(), next);
    return sum;
  }

  // The spare cell if there is none.
  int above(int cell) const { return above_[cell]; }
  int below(int cell) const { return below_[cell]; }

 private:
  // In floats from the start of the first vector, which saves a multiplication for each term.
  using Offset = std::uint16_t;
  static_assert(std::max(kMaxCells, kMaxLines) * Width <= std::numeric_limits<Offset>::max());
  static constexpr Offset kNoCell = kMaxCells * Width;
  static constexpr Offset kNoLine = kMaxLines * Width;
  static constexpr int kRoomForLines = 17;  // The 13 of a small cube's centre in fours, and an end.

  static auto at(const float* vectors, Offset offset) { return typename K::Row(vectors + offset); }
  static Vector sum_of_four(const float* vectors, const Offset* offsets) {
    return (at(vectors, offsets[0]) + at(vectors, offsets[1])) +
           (at(vectors, offsets[2]) + at(vectors, offsets[3]));
  }

  std::array<std::array<Offset, kMaxLineLength>, kMaxLines> line_cells_{};
  std::array<std::array<Offset, kRoomForLines>, kMaxCells> cell_lines_{};
  std::array<std::uint8_t, kMaxCells> above_{};
  std::array<std::uint8_t, kMaxCells> below_{};
};

}  // namespace qubic
