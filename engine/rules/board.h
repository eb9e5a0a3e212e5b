#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/rules.h"
#include "engine/rules/types.h"

namespace qubic {

// Layer, row and column, each from 0. A flat board has layer 0 alone.
using Coordinates = std::array<int, 3>;

// The shape of a game: its cells, its lines and which way is down.
class Board {
 public:
  explicit Board(const Rules& rules);

  int size() const { return size_; }
  int layers() const { return layers_; }
  int cell_count() const { return layers_ * size_ * size_; }
  Bitboard all_cells() const { return all_cells_; }

  Coordinates coordinates(int cell) const;
  std::optional<int> cell_at(const Coordinates& at) const;

  std::span<const Bitboard> lines() const { return lines_; }
  std::span<const Bitboard> lines_through(int cell) const { return lines_through_[cell]; }

  // Those on more than four lines.
  Bitboard busy_cells() const { return busy_cells_; }

  // The cells of all complete lines among `marks`.
  Bitboard complete_lines(Bitboard marks) const;

  // The cells that alone are missing from some line of `marks`, whether empty or not.
  Bitboard completing_cells(Bitboard marks) const {
    Bitboard cells = 0;
    for (const Bitboard line : lines_) {
      const Bitboard missing = line & ~marks;
      cells |= missing & -static_cast<Bitboard>(!has_several(missing));  // No branch: vectorises.
    }
    return cells;
  }

  // The empty cells on which a mark may go.
  Bitboard playable(Bitboard occupied) const { return (floor_ | above(occupied)) & ~occupied; }

  // The cells directly over and under the given ones. Without gravity there are none.
  Bitboard above(Bitboard cells) const { return (cells << up_left_ >> up_right_) & raised_; }
  Bitboard below(Bitboard cells) const { return (cells & raised_) >> up_left_ << up_right_; }

  // Under gravity: how many cells lie under this one, and which stack it is in, from 0.
  int level(int cell) const;
  int stack(int cell) const { return cell % stack_count(); }
  int stack_count() const { return cell_count() / size_; }

 private:
  void add_line(Coordinates start, const Coordinates& step, int length);

  int size_;
  int layers_;
  Bitboard all_cells_;
  Bitboard floor_;
  Bitboard busy_cells_ = 0;
  Bitboard raised_ = 0;  // The cells that need a mark under them.
  // Up is the next layer in a cube and the previous row on a flat board: a shift left or right.
  int up_left_ = 0;
  int up_right_ = 0;
  std::vector<Bitboard> lines_;
  std::array<std::vector<Bitboard>, kMaxCells> lines_through_;
};

}  // namespace qubic
