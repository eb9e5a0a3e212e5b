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
// such renumberings, which would cost more than they save, as they would in four dimensions.
std::vector<Permutation> renumberings(const Rules& rules, const Board& board) {
  constexpr int kLongestRenumbered = 7;
  const int side = std::ranges::max(board.sides());
  const bool is_regular = board.rows() == side && board.columns() == side && rules.cubes == 1 &&
                          !rules.wrap && (board.layers() == side || board.layers() == 1);
  std::vector<Permutation> found;
  Permutation order = unchanged(side);
  do {
    if (std::equal(order.begin(), order.end(), order.rbegin(),
                   [&](int one, int opposite) { return one + opposite == side - 1; }))
      found.push_back(order);
  } while (is_regular && side <= kLongestRenumbered && std::ranges::next_permutation(order).found);
  return found;
}

// The image of each cell when the axes are reordered, the coordinates renumbered and some mirrored.
// Nothing if the box does not fit itself so.
std::optional<Permutation> relabelling(const Board& board, const Permutation& axes,
                                       const Permutation& renumbering, unsigned mirrored_axes) {
  const auto first_axis = static_cast<int>(board.sides().size() - axes.size());
  Permutation images;
  for (const int cell : BitsOf{board.all_cells()}) {
    const Coordinates from = board.coordinates(cell);
    int image = 0;
    for (int i = 0; i < std::ssize(axes); ++i) {
      const int side = board.sides()[first_axis + i];
      if (board.sides()[first_axis + axes[i]] != side) return std::nullopt;
      const int value = renumbering[from[first_axis + axes[i]]];
      image = image * side + ((mirrored_axes >> i & 1) != 0 ? side - 1 - value : value);
    }
    images.push_back(image);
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

// The turns and mirrors of the box that keep its structure.
std::vector<Permutation> turns_of(const Rules& rules, const Board& board) {
  std::vector<Permutation> turns;
  std::set<Permutation> seen;
  Permutation axes = unchanged(rules.dimensions());
  for (const Permutation& renumbering : renumberings(rules, board)) {
    do {
      for (unsigned mirrored = 0; mirrored < 1U << axes.size(); ++mirrored) {
        const std::optional<Permutation> images = relabelling(board, axes, renumbering, mirrored);
        if (images && seen.insert(*images).second && keeps_structure(board, Symmetry(*images, 0)))
          turns.push_back(*images);
      }
    } while (std::ranges::next_permutation(axes).found);
  }
  return turns;
}

// A wrapped board can also slide in any direction but up. Each turn is combined with each slide,
// unless there would be too many to pay.
std::vector<Permutation> with_slides(const Board& board, std::vector<Permutation> turns) {
  constexpr std::size_t kMostSymmetries = 2048;
  std::set<Permutation> all;
  for (const int origin : BitsOf{board.all_cells()}) {
    Permutation slide;
    for (const int cell : BitsOf{board.all_cells()})
      slide.push_back(*board.cell_beyond(cell, board.coordinates(origin)));
    const bool keeps_down =
        board.above(board.all_cells()) == 0 || board.level(origin) == board.level(0);
    for (Permutation images : keeps_down ? turns : std::vector<Permutation>()) {
      for (int& image : images) image = slide[image];
      all.insert(std::move(images));
    }
    if (all.size() > kMostSymmetries) return turns;
  }
  return {all.begin(), all.end()};  // The identity sorts first.
}

}  // namespace

Symmetry::Symmetry(std::span<const int> images, int second_mark_offset) {
  for (int index = 0; index < Move::kCount; ++index) images_[Move(index)] = Move(index);
  for (int cell = 0; cell < std::ssize(images); ++cell) {
    images_[Move(cell)] = Move(images[cell]);
    images_[Move(cell + second_mark_offset)] = Move(images[cell] + second_mark_offset);
  }
  for (int index = 0; index < Move::kCount; ++index) sources_[images_[Move(index)]] = Move(index);
}

Bitboard Symmetry::apply(Bitboard cells) const {
  Bitboard image = 0;
  for (const int cell : BitsOf{cells}) image |= bit(images_[Move(cell)].index());
  return image;
}

SymmetryGroup::SymmetryGroup(const Rules& rules, const Board& board, int second_mark_offset)
    : move_count_(second_mark_offset + board.cell_count()) {
  const std::vector<Permutation> turns = turns_of(rules, board);
  for (const Permutation& images : rules.wrap ? with_slides(board, turns) : turns)
    symmetries_.emplace_back(images, second_mark_offset);
  add_batches(board);
}

void SymmetryGroup::add_batches(const Board& board) {
  for (std::size_t first = 0; first < symmetries_.size(); first += kBatchSize) {
    Batch batch{first, std::vector<CellBySymmetry>(board.cell_count())};
    const std::size_t count = std::min(kBatchSize, symmetries_.size() - first);
    for (const int cell : BitsOf{board.all_cells()}) {
      for (std::size_t i = 0; i < kBatchSize; ++i) {  // The spare places repeat the others.
        const Move image = symmetries_[first + i % count].apply(Move(cell));
        batch.cell_images[cell][i] = static_cast<std::uint8_t>(image.index());
      }
    }
    batches_.push_back(std::move(batch));
  }
}

SymmetryGroup::CellBySymmetry SymmetryGroup::Batch::highest_images(Bitboard cells) const {
  CellBySymmetry highest{};
  for (const int cell : BitsOf{cells}) {
    for (std::size_t i = 0; i < kBatchSize; ++i)
      highest[i] = std::max(highest[i], cell_images[cell][i]);
  }
  return highest;
}

template <typename Visit>
void SymmetryGroup::for_each_with(const Batch& batch, const CellBySymmetry& highest,
                                  std::uint8_t cell, Visit visit) const {
  const std::string_view cells(reinterpret_cast<const char*>(highest.data()),
                               std::min(kBatchSize, symmetries_.size() - batch.first));
  for (std::size_t i = batch.first == 0 ? 1 : 0;
       (i = cells.find(static_cast<char>(cell), i)) != std::string_view::npos; ++i)
    visit(symmetries_[batch.first + i]);
}

Canonical SymmetryGroup::canonical(const Position& position) const {
  Canonical best{position, symmetries_.data()};
  for (const Batch& batch : batches_) {
    const CellBySymmetry highest = batch.highest_images(position.marks[0]);
    std::uint8_t least = highest[0];
    for (const std::uint8_t cell : highest) least = std::min(least, cell);
    for_each_with(batch, highest, least, [&](const Symmetry& symmetry) {
      const Bitboard firsts = symmetry.apply(position.marks[0]);
      if (firsts > best.position.marks[0]) return;
      const Position turned{{firsts, symmetry.apply(position.marks[1])}};
      if (turned < best.position) best = {turned, &symmetry};
    });
  }
  return best;
}

PerMove<Move> SymmetryGroup::stand_ins(const Position& position) const {
  PerMove<Move> least;
  for (int index = 0; index < move_count_; ++index) least.values[index] = Move(index);
  std::uint8_t own_highest = 0;
  for (const Batch& batch : batches_) {
    const CellBySymmetry highest = batch.highest_images(position.marks[0]);
    if (batch.first == 0) own_highest = highest[0];
    for_each_with(batch, highest, own_highest, [&](const Symmetry& symmetry) {
      if (symmetry.apply(position.marks[0]) != position.marks[0] ||
          symmetry.apply(position.marks[1]) != position.marks[1])
        return;
      for (int index = 0; index < move_count_; ++index)
        least.values[index] = std::min(least.values[index], symmetry.apply(Move(index)));
    });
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
