#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mcts/inference/byte_matrix.h"
#include "mcts/network/model.h"

namespace qubic {

// A model's weights, rounded for IntegerPass. Rows are padded with zeros to `width`. Whatever is
// added to the network's vectors is counted in steps of 1 / `unit`.
struct IntegerWeights {
  using Words = AlignedVector<std::int16_t>;
  using Floats = AlignedVector<float>;

  struct Block {
    ByteMatrix cells_to_line;  // Each column is stretched by as much as its gates are shrunk.
    Words line_gate;           // In steps of 2^-15.
    Words line_bias;
    ByteMatrix lines_to_cell, above_to_cell, below_to_cell;

    // These serve once for a position, and so stay floats.
    Floats mean_to_cell, cell_bias;
  };

  // Throws UnusableWeights unless all the weights are numbers.
  explicit IntegerWeights(const Model& model);

  static constexpr int padded(int width) {
    return (width + ByteMatrix::kSlab - 1) / ByteMatrix::kSlab * ByteMatrix::kSlab;
  }

  int width;
  float unit;
  Words line_embedding, cell_embedding;
  Floats board_embedding;
  std::vector<Block> blocks;
  Words policy;
  float policy_step;
  Floats mean_to_hidden, max_to_hidden, hidden_bias, value, value_bias;
};

}  // namespace qubic
