#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "mcts/network/network_kernels.h"

namespace qubic {

// Which cells lie on which lines, laid out for summing vectors over either. Short lists are padded
// with the spare cell or line, whose vector must be zero, so that the sums need next to no loops.
template <int Width>
class Incidence {
 public:
  using K = Kernels<Width>;
  using Vector = typename K::Vector;

  explicit Incidence(const Game& game)
      : spare_cell_(game.board().cell_count()),
        spare_line_(static_cast<int>(game.board().lines().size())),
        no_line_(static_cast<Offset>(spare_line_ * Width)),
        line_stride_(std::max(game.rules().line_length, 4)) {
    const Board& board = game.board();
    for (int cell = 0; cell < spare_cell_; ++cell) {
      // In fours, and an end.
      cell_stride_ = std::max(cell_stride_, (board.lines_through(cell).size() + 3) / 4 * 4 + 1);
      const auto or_spare = [&](Bitboard neighbour) {
        return neighbour != 0 ? lowest_of(neighbour) : spare_cell_;
      };
      above_[cell] = or_spare(board.above(bit(cell)));
      below_[cell] = or_spare(board.below(bit(cell)));
    }
    line_cells_.assign(spare_line_ * line_stride_, static_cast<Offset>(spare_cell_ * Width));
    cell_lines_.assign(spare_cell_ * cell_stride_, no_line_);
    for (int line = 0; line < spare_line_; ++line) {
      Offset* member = &line_cells_[line * line_stride_];
      for (const int cell : BitsOf{board.lines()[line]}) {
        *member++ = static_cast<Offset>(cell * Width);
        *std::find(&cell_lines_[cell * cell_stride_], &cell_lines_.back(), no_line_) =
            static_cast<Offset>(line * Width);
      }
    }
  }

  // Each comes after the last real one.
  int spare_cell() const { return spare_cell_; }
  int spare_line() const { return spare_line_; }

  Vector sum_over_line(int line, const typename K::Cells& cells) const {
    const Offset* const members = &line_cells_[line * line_stride_];
    Vector sum = sum_of_four(cells[0].data(), members);
    for (std::size_t i = 4; i < line_stride_; ++i) sum += at(cells[0].data(), members[i]);
    return sum;
  }

  Vector sum_through_cell(int cell, const typename K::Lines& lines) const {
    const Offset* next = &cell_lines_[cell * cell_stride_];
    Vector sum = sum_of_four(lines[0].data(), next);
    for (next += 4; *next != no_line_; next += 4) sum += sum_of_four(lines[0].data(), next);
    return sum;
  }

  // The spare cell if there is none.
  int above(int cell) const { return above_[cell]; }
  int below(int cell) const { return below_[cell]; }

 private:
  // In floats from the start of the first vector, which saves a multiplication for each term.
  using Offset = std::uint16_t;
  static_assert(std::max(kMaxCells, kMaxLines) * Width <= std::numeric_limits<Offset>::max());

  static auto at(const float* vectors, Offset offset) { return typename K::Row(vectors + offset); }
  static Vector sum_of_four(const float* vectors, const Offset* offsets) {
    return (at(vectors, offsets[0]) + at(vectors, offsets[1])) +
           (at(vectors, offsets[2]) + at(vectors, offsets[3]));
  }

  int spare_cell_;
  int spare_line_;
  Offset no_line_;
  std::size_t line_stride_;
  std::size_t cell_stride_ = 5;
  std::vector<Offset> line_cells_;
  std::vector<Offset> cell_lines_;
  std::array<std::uint8_t, kMaxCells> above_{};
  std::array<std::uint8_t, kMaxCells> below_{};
};

}  // namespace qubic
