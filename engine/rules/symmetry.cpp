#include "engine/rules/symmetry.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace qubic {
namespace {

using Permutation = std::vector<int>;

Permutation unchanged(int size) {
  Permutation order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Renumbering the coordinates alike on all axes gives Qubic 192 symmetries and not only the cube's
// 48: it can turn the board inside out, or swap the two middle slices. Diagonals stay lines only on
// a square or cube, and only if opposite coordinates stay opposite. Longer sides have thousands of
// such renumberings, which would cost more than they save.
std::vector<Permutation> renumberings(const Board& board) {
  constexpr int kLongestRenumbered = 7;
  const int side = std::ranges::max(board.sides());
  const bool is_regular = board.rows() == side && board.columns() == side &&
                          (board.layers() == side || board.layers() == 1);
  std::vector<Permutation> found;
  Permutation order = unchanged(side);
  do {
    if (std::equal(order.begin(), order.end(), order.rbegin(),
                   [&](int one, int opposite) { return one + opposite == side - 1; }))
      found.push_back(order);
  } while (is_regular && side <= kLongestRenumbered && std::ranges::next_permutation(order).found);
  return found;
}

// Reorders the axes, renumbers the coordinates and mirrors some. Nothing if the box does not fit
// itself so.
std::optional<PerMove<Move>> relabelling(const Board& board, int second_mark_offset,
                                         const Permutation& axes, const Permutation& renumbering,
                                         unsigned mirrored_axes) {
  const int first_axis = 3 - static_cast<int>(axes.size());
  PerMove<Move> images;
  for (int index = 0; index < Move::kCount; ++index) images[Move(index)] = Move(index);
  for (const int cell : BitsOf{board.all_cells()}) {
    const Coordinates from = board.coordinates(cell);
    int image = 0;
    for (int i = 0; i < std::ssize(axes); ++i) {
      const int side = board.sides()[first_axis + i];
      if (board.sides()[first_axis + axes[i]] != side) return std::nullopt;
      const int value = renumbering[from[first_axis + axes[i]]];
      image = image * side + ((mirrored_axes >> i & 1) != 0 ? side - 1 - value : value);
    }
    images[Move(cell)] = Move(image);
    images[Move(cell + second_mark_offset)] = Move(image + second_mark_offset);
  }
  return images;
}

bool keeps_structure(const Board& board, const Symmetry& symmetry) {
  for (const Bitboard line : board.lines()) {
    const Bitboard image = symmetry.apply(line);
    if (std::ranges::count(board.lines_through(lowest_of(image)), image) == 0) return false;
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

SymmetryGroup::SymmetryGroup(const Board& board, int second_mark_offset)
    : move_count_(second_mark_offset + board.cell_count()), cell_images_(board.cell_count()) {
  Permutation axes = unchanged(board.layers() > 1 ? 3 : 2);
  std::set<std::array<Move, Move::kCount>> seen;
  for (const Permutation& renumbering : renumberings(board)) {
    do {
      for (unsigned mirrored = 0; mirrored < 1U << axes.size(); ++mirrored) {
        const auto images = relabelling(board, second_mark_offset, axes, renumbering, mirrored);
        if (images && seen.insert(images->values).second &&
            keeps_structure(board, Symmetry(*images)))
          symmetries_.emplace_back(*images);
      }
    } while (std::ranges::next_permutation(axes).found);
  }

  assert(symmetries_.size() <= kMaxSymmetries);
  for (const int cell : BitsOf{board.all_cells()}) {
    for (std::size_t i = 0; i < kMaxSymmetries; ++i) {  // The spare places repeat the others.
      const Move image = symmetries_[i % symmetries_.size()].apply(Move(cell));
      cell_images_[cell][i] = static_cast<std::uint8_t>(image.index());
    }
  }
}

SymmetryGroup::CellBySymmetry SymmetryGroup::highest_images(Bitboard cells) const {
  CellBySymmetry highest{};
  for (const int cell : BitsOf{cells}) {
    for (std::size_t i = 0; i < kMaxSymmetries; ++i)
      highest[i] = std::max(highest[i], cell_images_[cell][i]);
  }
  return highest;
}

template <typename Visit>
void SymmetryGroup::for_each_with(const CellBySymmetry& highest, std::uint8_t cell,
                                  Visit visit) const {
  const std::string_view cells(reinterpret_cast<const char*>(highest.data()), symmetries_.size());
  for (std::size_t i = 0;
       (i = cells.find(static_cast<char>(cell), i + 1)) != std::string_view::npos;)
    visit(symmetries_[i]);
}

Canonical SymmetryGroup::canonical(const Position& position) const {
  const CellBySymmetry highest = highest_images(position.marks[0]);
  std::uint8_t least = highest[0];
  for (const std::uint8_t cell : highest) least = std::min(least, cell);
  Canonical best{position, symmetries_.data()};
  for_each_with(highest, least, [&](const Symmetry& symmetry) {
    const Bitboard firsts = symmetry.apply(position.marks[0]);
    if (firsts > best.position.marks[0]) return;
    const Position turned{{firsts, symmetry.apply(position.marks[1])}};
    if (turned < best.position) best = {turned, &symmetry};
  });
  return best;
}

PerMove<Move> SymmetryGroup::stand_ins(const Position& position) const {
  PerMove<Move> least;
  for (int index = 0; index < move_count_; ++index) least.values[index] = Move(index);
  const CellBySymmetry highest = highest_images(position.marks[0]);
  for_each_with(highest, highest[0], [&](const Symmetry& symmetry) {
    if (symmetry.apply(position.marks[0]) != position.marks[0] ||
        symmetry.apply(position.marks[1]) != position.marks[1])
      return;
    for (int index = 0; index < move_count_; ++index)
      least.values[index] = std::min(least.values[index], symmetry.apply(Move(index)));
  });
  return least;
}

MoveSet SymmetryGroup::distinct_moves(const Position& position, MoveSet moves) const {
  const PerMove<Move> least = stand_ins(position);
  MoveSet distinct;
  for (const Move move : moves) distinct.insert(least[move]);
  return distinct;
}

}  // namespace qubic
