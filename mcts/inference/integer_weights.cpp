#include "mcts/inference/integer_weights.h"

#include <algorithm>
#include <cmath>

namespace qubic {
namespace {

using Floats = IntegerWeights::Floats;

constexpr float kLargestWord = 32767;
constexpr float kLeastMagnitude = 1e-12F;

float magnitude_of(std::span<const float> values) {
  float largest = kLeastMagnitude;
  for (const float value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

Floats times(Floats values, float factor) {
  for (float& value : values) value *= factor;
  return values;
}

IntegerWeights::Words words_from(const Floats& values, float factor) {
  IntegerWeights::Words words(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    words[i] = static_cast<std::int16_t>(std::rint(values[i] * factor));
  return words;
}

// Reads a model's tensors, padded with zeros.
struct PaddedTensors {
  const Model& model;
  int width;

  Floats operator()(const Tensor& tensor) const {
    Floats padded((tensor.role == Tensor::Role::kMap ? width : tensor.rows) * width);
    for (int row = 0; row < tensor.rows; ++row) {
      std::copy_n(&model.weights[tensor.offset + row * tensor.columns], tensor.columns,
                  &padded[row * width]);
    }
    return padded;
  }
};

// As fine as leaves room for a cell's first sum over its lines.
float unit_for(const WeightLayout& layout, const PaddedTensors& read) {
  constexpr float kLargestRow = 2048;
  float largest = std::max(magnitude_of(read(layout.line_embedding)),
                           magnitude_of(read(layout.cell_embedding)));
  for (const WeightLayout::Block& block : layout.blocks)
    largest = std::max(largest, magnitude_of(read(block.line_bias)));
  return kLargestRow / largest;
}

IntegerWeights::Block rounded_block(const WeightLayout::Block& block, const PaddedTensors& read,
                                    int line_kinds, float unit) {
  const int width = read.width;
  Floats to_line = read(block.cells_to_line);
  Floats gates = block.is_gated() ? read(block.line_gate) : Floats(line_kinds * width, 1);
  for (int column = 0; column < width; ++column) {
    float widest = kLeastMagnitude;
    for (int kind = 0; kind < line_kinds; ++kind)
      widest = std::max(widest, std::abs(gates[kind * width + column]));
    for (int kind = 0; kind < line_kinds; ++kind) gates[kind * width + column] /= widest;
    for (int row = 0; row < width; ++row) to_line[row * width + column] *= widest;
  }
  const Floats bias_rows = read(block.line_bias);
  Floats biases(line_kinds * width);
  for (int kind = 0; kind < line_kinds; ++kind)
    std::copy_n(&bias_rows[block.bias_row(kind) * width], width, &biases[kind * width]);

  const auto under_gravity = [&](const Tensor& tensor) {
    return read.model.rules.gravity ? ByteMatrix(read(tensor), width) : ByteMatrix();
  };
  return {.cells_to_line = {to_line, width},
          .line_gate = words_from(gates, kLargestWord),
          .line_bias = words_from(biases, unit),
          .lines_to_cell = {read(block.lines_to_cell), width},
          .above_to_cell = under_gravity(block.above_to_cell),
          .below_to_cell = under_gravity(block.below_to_cell),
          .mean_to_cell = read(block.mean_to_cell),
          .cell_bias = times(read(block.cell_bias), unit)};
}

}  // namespace

IntegerWeights::IntegerWeights(const Model& model) : width(padded(model.shape.width)) {
  if (!std::ranges::all_of(model.weights, is_usable_weight))
    throw UnusableWeights(
        "the network's weights hold NaN, infinity or a huge number, and are unusable");
  const WeightLayout layout = model.layout();
  const PaddedTensors read{model, width};
  unit = unit_for(layout, read);
  line_embedding = words_from(read(layout.line_embedding), unit);
  cell_embedding = words_from(read(layout.cell_embedding), unit);
  board_embedding = times(read(layout.board_embedding), unit);
  for (const WeightLayout::Block& block : layout.blocks)
    blocks.push_back(rounded_block(block, read, layout.line_embedding.rows, unit));

  // Small enough that a row times any vector fits in 32 bits.
  policy_step = magnitude_of(read(layout.policy)) * static_cast<float>(width) / kLargestWord;
  policy = words_from(read(layout.policy), 1 / policy_step);
  mean_to_hidden = read(layout.mean_to_hidden);
  max_to_hidden = read(layout.max_to_hidden);
  hidden_bias = read(layout.hidden_bias);
  value = read(layout.value);
  value_bias = read(layout.value_bias);
}

}  // namespace qubic
