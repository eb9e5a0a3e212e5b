#include "engine/rules/board.h"

#include <algorithm>
#include <map>

namespace qubic {
namespace {

template <typename Cells>
Geometry<Cells> narrowed(const Geometry<Bitboard>& large) {
  Geometry<Cells> narrow{.floor = static_cast<Cells>(large.floor),
                         .raised = static_cast<Cells>(large.raised),
                         .up_left = large.up_left,
                         .up_right = large.up_right};
  for (const Bitboard line : large.lines) narrow.lines.push_back(static_cast<Cells>(line));
  return narrow;
}

std::vector<Geometry<DoubleWord>::Parallels> parallels_among(std::span<const DoubleWord> lines) {
  std::map<std::vector<int>, DoubleWord> by_offsets;
  for (const DoubleWord line : lines) {
    const int lowest = *BitsOf{line}.begin();
    std::vector<int> offsets;
    for (const int cell : BitsOf{line}) offsets.push_back(cell - lowest);
    by_offsets[offsets] |= DoubleWord{1} << lowest;
  }
  std::vector<Geometry<DoubleWord>::Parallels> parallels;
  parallels.reserve(by_offsets.size());
  for (const auto& [offsets, lowest_cells] : by_offsets)
    parallels.push_back({offsets, lowest_cells});
  return parallels;
}

}  // namespace

Board::Board(const Rules& rules)
    : Box(rules),
      stack_count_(cell_count() / rules.height()),
      line_length_(rules.line_length),
      is_open_(rules.has_open_board()),
      all_cells_(~Bitboard() >> (kMaxCells - cell_count())),
      lines_through_(cell_count()),
      neighbourhoods_(cell_count()) {
  add_lines();
  add_stacks(rules);
  if (is_open_) add_neighbourhoods();
  if (cell_count() <= kWordBits) {
    small_ = narrowed<Word>(large_);
  } else if (cell_count() <= 2 * kWordBits) {
    medium_ = narrowed<DoubleWord>(large_);
    medium_.parallels = parallels_among(medium_.lines);
  }
}

void Board::add_lines() {
  large_.lines_led_by.resize(cell_count());
  for (const auto& [line, step] : Box::lines(static_cast<int>(line_length_))) {
    large_.lines.push_back(line);
    steps_.push_back(step);
    for (int place = 0; const int cell : BitsOf{line}) {
      cells_of_lines_.push_back(static_cast<std::uint8_t>(cell));
      lines_through_[cell].push_back(line);
      if (place++ < 2) large_.lines_led_by[cell].push_back(line);
    }
  }
  assert(lines().size() <= kMaxLines);
}

void Board::add_stacks(const Rules& rules) {
  const bool is_flat = layers() == 1;
  const int level_size = is_flat ? columns() : rows() * columns();
  for (const int cell : BitsOf{all_cells_}) {
    const auto [cube, layer, row, column] = coordinates(cell);
    levels_[cell] = static_cast<std::uint8_t>(is_flat ? rows() - 1 - row : layer);
    stacks_[cell] = static_cast<std::uint8_t>(cube * level_size + cell % level_size);
    (rules.gravity && level(cell) > 0 ? large_.raised : large_.floor) |= bit(cell);
  }
  if (large_.raised != 0) (is_flat ? large_.up_right : large_.up_left) = level_size;
}

void Board::add_neighbourhoods() {
  constexpr int kReach = 2;  // Stored models of open boards depend on it.
  for (const int cell : BitsOf{all_cells_}) {
    for (int down = -kReach; down <= kReach; ++down) {
      for (int across = -kReach; across <= kReach; ++across) {
        if (const std::optional<int> neighbour = cell_beyond(cell, {0, 0, down, across}))
          neighbourhoods_[cell] |= bit(*neighbour);
      }
    }
  }
}

Bitboard Board::near_marks(Bitboard occupied) const {
  Bitboard near = 0;
  if (is_open_) {
    for (const int cell : BitsOf{occupied}) near |= neighbourhoods_[cell];
  }
  return ((near & ~occupied) != 0 ? near : all_cells_) & ~occupied;
}

Coordinates Board::step_along(Bitboard line) const {
  return steps_[std::ranges::find(lines(), line) - lines().begin()];
}

int Board::slant_of(Bitboard line) const {
  return static_cast<int>(std::ranges::count_if(step_along(line), std::identity()));
}

}  // namespace qubic
