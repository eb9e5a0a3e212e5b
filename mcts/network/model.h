#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/rules.h"
#include "mcts/network/vocabulary.h"
#include "support/core/error.h"

namespace qubic {

struct NetworkShape {
  // The network is compiled for each of these widths. Under a sanitizer the widest takes minutes.
#ifdef QUBIC_SANITIZED
  static constexpr std::array kWidths{8, 16, 24, 32, 48};
#else
  static constexpr std::array kWidths{8, 16, 24, 32, 48, 64};
#endif
  static constexpr std::array kWideWidths{96, 128, 192, 256};  // These are for LibTorch.
  static constexpr int kMostBlocks = 16;

  int width = 16;
  int blocks = 3;
  bool gated = true;  // Whether a line weighs its messages by its kind.
  // Whether the weights mean the same in every game. In `lines-1` and `lines-2` files they do not.
  bool fits_any_board = true;

  bool is_wide() const { return width > kWidths.back(); }
  bool has_size_of(NetworkShape other) const {
    return width == other.width && blocks == other.blocks;
  }
  bool operator==(const NetworkShape&) const = default;
};

// Throws InputError unless the width is one of NetworkShape::kWidths or kWideWidths.
void check_width(int width);

// False for NaN, and for a weight so large that the network's sums could reach infinity.
inline bool is_usable_weight(float weight) { return std::abs(weight) < 1e9F; }

// A network's values have reached NaN or infinity, or are on their way there.
class UnusableWeights : public Failure {
 public:
  using Failure::Failure;

  static UnusableWeights by_their_output() {
    return UnusableWeights("the network's output is NaN or infinite: its weights are unusable");
  }
};

// One matrix among a model's weights, stored row by row. Rows are inputs and columns outputs.
struct Tensor {
  enum class Role : std::uint8_t {
    kRows,  // Embeddings, gates, biases and heads, whose rows are used one at a time.
    kMap,   // Maps one of the network's vectors to another, and so is square.
  };

  std::string name;
  Role role = Role::kRows;
  int offset = 0;
  int rows = 0;
  int columns = 0;
  float initial_deviation = 0;

  int size() const { return rows * columns; }
  // AdamW steps the others.
  bool is_stepped_by_muon() const { return role == Role::kMap; }
};

// Where each matrix lies in the flat list of weights. docs/architecture.md has the equations.
struct WeightLayout {
  static constexpr int kHindsightRows = 4;

  struct Block {
    Tensor cells_to_line;
    Tensor line_gate, line_bias;  // A row for each kind of line; without gates, none and one.
    Tensor lines_to_cell, mean_to_cell, cell_bias;
    Tensor above_to_cell, below_to_cell;  // Used under gravity.

    bool is_gated() const { return line_gate.rows > 0; }
    int bias_row(int line_kind) const { return is_gated() ? line_kind : 0; }
  };

  WeightLayout(const Rules& rules, NetworkShape shape);

  Tensor line_embedding, cell_embedding, board_embedding;
  std::vector<Block> blocks;
  Tensor policy;     // The second row is for o, under wild.
  Tensor hindsight;  // Only for training. Empty unless the shape fits any board.
  Tensor mean_to_hidden, max_to_hidden, hidden_bias;
  Tensor value, value_bias;  // One row each for win, draw and loss.

  std::vector<Tensor> all;
  int size = 0;
};

// A user's tensors, which the library only stores. docs/formats.md has the layout.
struct PackedTensors {
  std::string index;  // JSON that gives each one's name, type and shape.
  std::string bytes;
  std::int64_t count = 0;  // Of the numbers in all of them.

  bool operator==(const PackedTensors&) const = default;
};

// A network's weights for one game. It is a line network unless it is `custom`.
struct Model {
  Rules rules;
  NetworkShape shape;
  int iteration = 0;  // Of the training run; 0 is untrained.
  std::vector<float> weights;

  // A user's network has these in place of a shape and weights. Only a run holds such a model.
  std::optional<PackedTensors> custom;

  static Model untrained(const Rules& rules, NetworkShape shape, std::uint64_t seed);

  WeightLayout layout() const { return {rules, shape}; }

  // Whether the search can run it quickly, one position at a time.
  bool has_kernels() const { return !custom && !shape.is_wide(); }

  // Throws InputError if these weights cannot describe that game.
  void require_fit(const Rules& game) const;

  // The same weights, as a model of that game. Throws as `require_fit` does.
  Model transferred_to(const Rules& game) const;

  // Names these weights in the shards that they play. Below 2^63.
  std::uint64_t hash() const;

  bool operator==(const Model&) const = default;
};

}  // namespace qubic
