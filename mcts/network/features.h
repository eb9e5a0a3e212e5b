#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/rules/game.h"

namespace qubic {

// What the network is told about a position. Occupied cells and dead lines are left out.
class Features {
 public:
  // A live line is empty, or holds some marks of the mover, or some of the opponent (wild: x, or
  // o).
  static int line_kinds(const Rules& rules) { return 2 * span_of(rules.line_length) - 1; }
  // Under gravity a cell has a level, and a height above its stack's playable cell.
  static int cell_kinds(const Rules& rules) {
    return rules.gravity ? span_of(rules.height()) * span_of(rules.height()) : 1;
  }
  // The share of cells that are empty, and the parity of their number.
  static constexpr int kBoardInputs = 2;

  struct Item {
    std::uint16_t index;
    std::uint16_t kind;
  };

  Features(const Game& game, const Position& position);

  std::span<const Item> lines() const { return {lines_.data(), line_count_}; }
  std::span<const Item> cells() const { return {cells_.data(), cell_count_}; }
  std::span<const std::uint8_t> dead_lines() const { return {dead_lines_.data(), dead_count_}; }
  const std::array<float, kBoardInputs>& board() const { return board_; }

 private:
  // Stored models have rows for lines and stacks of at least this length.
  static int span_of(int length) { return std::max(length, 5); }

  template <typename Cells>
  void describe(const Game& game, const Geometry<Cells>& geometry, const Position& position);

  // Only their starts are filled.
  std::array<Item, kMaxLines> lines_;
  std::array<Item, kMaxCells> cells_;
  std::array<std::uint8_t, kMaxLines> dead_lines_;
  std::size_t dead_count_ = 0;
  std::size_t line_count_ = 0;
  std::size_t cell_count_ = 0;
  std::array<float, kBoardInputs> board_{};
};

}  // namespace qubic
