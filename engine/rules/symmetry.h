#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/rules/board.h"
#include "engine/rules/position.h"

namespace qubic {

// A relabelling of the cells that keeps lines as lines and, under gravity, down as down.
class Symmetry {
 public:
  // `images` has that of each cell. `second_mark_offset` is 0 except under wild.
  Symmetry(std::span<const int> images, int second_mark_offset);

  Move apply(Move move) const { return images_[move]; }
  Move undo(Move move) const { return sources_[move]; }
  Bitboard apply(Bitboard cells) const;
  Position apply(const Position& position) const {
    return {{apply(position.marks[0]), apply(position.marks[1])}};
  }

 private:
  PerMove<Move> images_;
  PerMove<Move> sources_;
};

// The one position that stands for all of its symmetric forms.
struct Canonical {
  Position position;
  const Symmetry* symmetry;  // From the original position to this one.
};

class SymmetryGroup {
 public:
  SymmetryGroup(const Rules& rules, const Board& board, int second_mark_offset);

  // The identity comes first.
  const std::vector<Symmetry>& all() const { return symmetries_; }

  Canonical canonical(const Position& position) const;

  // For every move, the first of those that the position's own symmetry makes alike.
  PerMove<Move> stand_ins(const Position& position) const;

  // The stand-ins of `moves`.
  MoveSet distinct_moves(const Position& position, MoveSet moves) const;

 private:
  // Symmetries are sifted in batches, of as many as Qubic has.
  static constexpr std::size_t kBatchSize = 192;
  using CellBySymmetry = std::array<std::uint8_t, kBatchSize>;

  struct Batch {
    std::size_t first;
    std::vector<CellBySymmetry> cell_images;

    // The highest cell of each image. It rules out most symmetries, and is found for all at once.
    CellBySymmetry highest_images(Bitboard cells) const;
  };

  void add_batches(const Board& board);

  // Calls `visit` with each of the batch's symmetries, but the identity, for which that is `cell`.
  template <typename Visit>
  void for_each_with(const Batch& batch, const CellBySymmetry& highest, std::uint8_t cell,
                     Visit visit) const;

  int move_count_;
  std::vector<Symmetry> symmetries_;
  std::vector<Batch> batches_;
};

}  // namespace qubic
