#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/rules/game.h"

namespace qubic {

// What the network is told about a position. Occupied cells and dead lines are left out.
class Features {
 public:
  // A live line is empty, or holds 1 to 4 marks of the mover, or of the opponent (wild: x, or o).
  static constexpr int kLineKinds = 2 * kMaxLineLength - 1;
  // Under gravity a cell has a level, and a height above its stack's playable cell.
  static constexpr int kGravityCellKinds = kMaxLineLength * kMaxLineLength;
  // The share of cells that are empty, and the parity of their number.
  static constexpr int kBoardInputs = 2;

  struct Item {
    std::uint8_t index;
    std::uint8_t kind;
  };

  Features(const Game& game, const Position& position);

  std::span<const Item> lines() const { return {lines_.data(), line_count_}; }
  std::span<const Item> cells() const { return {cells_.data(), cell_count_}; }
  std::span<const std::uint8_t> dead_lines() const { return {dead_lines_.data(), dead_count_}; }
  const std::array<float, kBoardInputs>& board() const { return board_; }

 private:
  std::array<Item, kMaxLines> lines_{};
  std::array<Item, kMaxCells> cells_{};
  std::array<std::uint8_t, kMaxLines> dead_lines_{};
  std::size_t dead_count_ = 0;
  std::size_t line_count_ = 0;
  std::size_t cell_count_ = 0;
  std::array<float, kBoardInputs> board_{};
};

}  // namespace qubic
