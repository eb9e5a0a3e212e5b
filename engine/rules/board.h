#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/rules/box.h"
#include "engine/rules/geometry.h"
#include "engine/rules/types.h"

namespace qubic {

// The shape of a game: its cells, its lines and which way is down.
class Board : public Box {
 public:
  explicit Board(const Rules& rules);

  int cubes() const { return sides()[0]; }
  int layers() const { return sides()[1]; }  // Of each cube.
  int rows() const { return sides()[2]; }
  int columns() const { return sides()[3]; }
  Bitboard all_cells() const { return all_cells_; }

  std::span<const Bitboard> lines() const { return large_.lines; }
  std::span<const Bitboard> lines_through(int cell) const { return lines_through_[cell]; }

  // The cells of the line with this index, lowest first.
  std::span<const std::uint8_t> cells_of_line(std::size_t line) const {
    return {&cells_of_lines_[line * line_length_], line_length_};
  }

  // The step from each cell of a line to the next, and how many coordinates that changes.
  Coordinates step_along(Bitboard line) const;
  int slant_of(Bitboard line) const;

  // On an open board, the empty cells within two rows and two columns of a mark, which is where
  // nearly every good move lies. On other boards, or if there are none, all the empty cells.
  Bitboard near_marks(Bitboard occupied) const;
  Bitboard neighbourhood(int cell) const { return neighbourhoods_[cell]; }

  // Calls `use` with the narrowest Geometry that holds this board.
  template <typename Use>
  auto with_geometry(Use use) const {
    if (cell_count() <= kWordBits) return use(small_);
    return cell_count() <= 2 * kWordBits ? use(medium_) : use(large_);
  }
  const Geometry<Bitboard>& large_geometry() const { return large_; }

  // As Geometry's.
  Bitboard complete_lines(Bitboard marks) const {
    return apply(marks,
                 [](const auto& geometry, auto set) { return geometry.complete_lines(set); });
  }
  Bitboard completing_cells(Bitboard marks) const {
    return apply(marks,
                 [](const auto& geometry, auto set) { return geometry.completing_cells(set); });
  }
  Bitboard playable(Bitboard occupied) const {
    if (large_.raised == 0) return all_cells_ & ~occupied;
    return apply(occupied, [](const auto& geometry, auto set) { return geometry.playable(set); });
  }
  Bitboard above(Bitboard cells) const {
    return apply(cells, [](const auto& geometry, auto set) { return geometry.above(set); });
  }
  Bitboard below(Bitboard cells) const {
    return apply(cells, [](const auto& geometry, auto set) { return geometry.below(set); });
  }

  // Under gravity: how many cells lie under this one, and which stack it is in, from 0.
  int level(int cell) const { return levels_[cell]; }
  int stack(int cell) const { return stacks_[cell]; }
  int stack_count() const { return stack_count_; }

 private:
  template <typename Operation>
  Bitboard apply(Bitboard cells, Operation operation) const {
    return with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) -> Bitboard {
      return operation(geometry, static_cast<Cells>(cells));
    });
  }

  void add_lines();
  void add_stacks(const Rules& rules);
  void add_neighbourhoods();

  int stack_count_;
  std::size_t line_length_;
  bool is_open_;
  Bitboard all_cells_;

  Geometry<Word> small_;
  Geometry<DoubleWord> medium_;
  Geometry<Bitboard> large_;
  std::vector<Coordinates> steps_;  // By line.
  std::vector<std::uint8_t> cells_of_lines_;

  // By cell.
  std::array<std::uint8_t, kMaxCells> levels_{};
  std::array<std::uint8_t, kMaxCells> stacks_{};
  std::vector<std::vector<Bitboard>> lines_through_;
  std::vector<Bitboard> neighbourhoods_;  // Empty ones, unless the board is open.
};

}  // namespace qubic
