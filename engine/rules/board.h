#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/geometry.h"
#include "engine/rules/rules.h"
#include "engine/rules/types.h"

namespace qubic {

// Layer, row and column, each from 0. A flat board has layer 0 alone.
using Coordinates = std::array<int, 3>;

// Every line that fits the box, which must have at most kMaxCells.
std::vector<Bitboard> lines_of(const Rules& rules);

// The shape of a game: its cells, its lines and which way is down.
class Board {
 public:
  explicit Board(const Rules& rules);

  const Coordinates& sides() const { return sides_; }
  int layers() const { return sides_[0]; }
  int rows() const { return sides_[1]; }
  int columns() const { return sides_[2]; }
  int cell_count() const { return cell_count_; }
  Bitboard all_cells() const { return all_cells_; }

  Coordinates coordinates(int cell) const;
  std::optional<int> cell_at(const Coordinates& at) const;

  std::span<const Bitboard> lines() const { return wide_.lines; }
  std::span<const Bitboard> lines_through(int cell) const { return lines_through_[cell]; }

  // The step from each cell of a line to the next, and how many coordinates that changes.
  Coordinates step_along(Bitboard line) const;
  int slant_of(Bitboard line) const;

  // Calls `use` with the narrowest Geometry that holds this board.
  template <typename Use>
  auto with_geometry(Use use) const {
    return cell_count_ <= kWordBits ? use(narrow_) : use(wide_);
  }

  // As Geometry's.
  Bitboard complete_lines(Bitboard marks) const {
    return with_geometry(
        [&](const auto& geometry) -> Bitboard { return geometry.complete_lines(marks); });
  }
  Bitboard completing_cells(Bitboard marks) const {
    return with_geometry(
        [&](const auto& geometry) -> Bitboard { return geometry.completing_cells(marks); });
  }
  Bitboard playable(Bitboard occupied) const { return wide_.playable(occupied); }
  Bitboard above(Bitboard cells) const { return wide_.above(cells); }
  Bitboard below(Bitboard cells) const { return wide_.below(cells); }

  // Under gravity: how many cells lie under this one, and which stack it is in, from 0.
  int level(int cell) const { return levels_[cell]; }
  int stack(int cell) const { return cell % stack_count_; }
  int stack_count() const { return stack_count_; }

 private:
  Coordinates sides_;
  int cell_count_;
  int stack_count_;
  Bitboard all_cells_;

  Geometry<Bitboard> wide_;
  Geometry<Word> narrow_;
  std::array<std::uint8_t, kMaxCells> levels_{};
  std::array<std::vector<Bitboard>, kMaxCells> lines_through_;
};

}  // namespace qubic
