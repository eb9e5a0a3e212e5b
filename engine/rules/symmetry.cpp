#include "engine/rules/symmetry.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace qubic {
namespace {

// Reorders the axes, renumbers the coordinates alike on all of them, and mirrors some.
PerMove<Move> relabelling(const Board& board, const Rules& rules, const std::vector<int>& axes,
                          const std::vector<int>& renumbering, unsigned mirrored_axes) {
  PerMove<Move> images;
  for (int index = 0; index < Move::kCount; ++index) images[Move(index)] = Move(index);
  for (const int cell : BitsOf{board.all_cells()}) {
    const Coordinates from = board.coordinates(cell);
    int image = 0;
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const int value = renumbering[from[axes[i]]];
      image = image * rules.size + ((mirrored_axes >> i & 1) != 0 ? rules.size - 1 - value : value);
    }
    images[Move(cell)] = Move(image);
    if (rules.wild) {
      images[Move(cell + Move::kSecondMarkOffset)] = Move(image + Move::kSecondMarkOffset);
    }
  }
  return images;
}

bool keeps_structure(const Board& board, const Symmetry& symmetry) {
  for (const Bitboard line : board.lines()) {
    const Bitboard image = symmetry.apply(line);
    if (std::ranges::count(board.lines_through(std::countr_zero(image)), image) == 0) return false;
  }
  for (const int cell : BitsOf{board.all_cells()}) {
    if (symmetry.apply(board.below(bit(cell))) != board.below(symmetry.apply(bit(cell)))) {
      return false;
    }
  }
  return true;
}

}  // namespace

Symmetry::Symmetry(const PerMove<Move>& images) : images_(images) {
  for (int index = 0; index < Move::kCount; ++index) sources_[images[Move(index)]] = Move(index);
}

Bitboard Symmetry::apply(Bitboard cells) const {
  Bitboard image = 0;
  for (const int cell : BitsOf{cells}) image |= bit(images_[Move(cell)].index());
  return image;
}

// Renumbering is what gives Qubic 192 symmetries and not only the cube's 48: it can turn the board
// inside out, or swap the two middle slices along every axis.
SymmetryGroup::SymmetryGroup(const Board& board, const Rules& rules)
    : cell_images_(board.cell_count()) {
  std::vector<int> axes(rules.dimensions);
  std::iota(axes.begin(), axes.end(), 3 - rules.dimensions);
  std::vector<int> renumbering(rules.size);
  std::iota(renumbering.begin(), renumbering.end(), 0);

  std::set<std::array<Move, Move::kCount>> seen;
  do {
    do {
      for (unsigned mirrored = 0; mirrored < 1U << rules.dimensions; ++mirrored) {
        const PerMove<Move> images = relabelling(board, rules, axes, renumbering, mirrored);
        const Symmetry symmetry(images);
        if (keeps_structure(board, symmetry) && seen.insert(images.values).second) {
          symmetries_.push_back(symmetry);
        }
      }
    } while (std::ranges::next_permutation(axes).found);
  } while (std::ranges::next_permutation(renumbering).found);

  for (const int cell : BitsOf{board.all_cells()}) {
    for (std::size_t i = 0; i < symmetries_.size(); ++i) {
      cell_images_[cell].at(i) = symmetries_[i].apply(bit(cell));
    }
  }
}

SymmetryGroup::Images SymmetryGroup::images_of(Bitboard cells) const {
  Images images{};
  const std::size_t count = symmetries_.size();
  for (const int cell : BitsOf{cells}) {
    for (std::size_t i = 0; i < count; ++i) images[i] |= cell_images_[cell][i];
  }
  return images;
}

Canonical SymmetryGroup::canonical(const Position& position) const {
  const Images firsts = images_of(position.marks[0]);
  const Bitboard least =
      *std::min_element(firsts.begin(), firsts.begin() + std::ssize(symmetries_));
  Canonical best{position, symmetries_.data()};
  for (std::size_t i = 1; i < symmetries_.size(); ++i) {
    if (firsts[i] != least) continue;
    const Position image{{least, symmetries_[i].apply(position.marks[1])}};
    if (image < best.position) best = {image, &symmetries_[i]};
  }
  return best;
}

PerMove<Move> SymmetryGroup::stand_ins(const Position& position) const {
  const Images firsts = images_of(position.marks[0]);
  PerMove<Move> least;
  for (int index = 0; index < Move::kCount; ++index) least.values[index] = Move(index);
  for (std::size_t i = 1; i < symmetries_.size(); ++i) {
    const Symmetry& symmetry = symmetries_[i];
    if (firsts[i] != position.marks[0] || symmetry.apply(position.marks[1]) != position.marks[1])
      continue;
    for (int index = 0; index < Move::kCount; ++index)
      least.values[index] = std::min(least.values[index], symmetry.apply(Move(index)));
  }
  return least;
}

MoveSet SymmetryGroup::distinct_moves(const Position& position, MoveSet moves) const {
  const PerMove<Move> least = stand_ins(position);
  MoveSet distinct;
  for (const Move move : moves) distinct.insert(least[move]);
  return distinct;
}

}  // namespace qubic
