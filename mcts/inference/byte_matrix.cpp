#include "mcts/inference/byte_matrix.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace qubic {
namespace {

// The largest total of positive weights, or of negative ones, that share a 16-bit sum.
template <typename WeightIn>
float heaviest_sum(int rows, WeightIn weight_in) {
  float heaviest = 0;
  for (int first = 0; first < rows; first += ByteMatrix::kSlab) {
    std::array<float, 2> positive{};
    std::array<float, 2> negative{};
    for (int row = 0; row < ByteMatrix::kSlab; ++row) {
      const float weight = weight_in(first + row);
      positive[row / 2 % 2] += std::max(weight, 0.0F);
      negative[row / 2 % 2] += std::max(-weight, 0.0F);
    }
    heaviest = std::max({heaviest, positive[0], positive[1], negative[0], negative[1]});
  }
  return heaviest;
}

}  // namespace

ByteMatrix::ByteMatrix(std::span<const float> values, int width)
    : weights(values.size()), scales(width), sums(width) {
  constexpr float kHeaviest = 127;  // Times an input of 255, it still fits in 16 bits.
  constexpr float kLeastScale = 1e-12F;
  constexpr float kCoarser = 1.01F;
  for (int column = 0; column < width; ++column) {
    const auto exact = [&](int row) { return values[row * width + column]; };
    float scale = std::max(heaviest_sum(width, exact) / kHeaviest, kLeastScale);
    const auto rounded = [&](int row) { return std::rint(exact(row) / scale); };
    while (heaviest_sum(width, rounded) > kHeaviest) scale *= kCoarser;

    scales[column] = scale;
    for (int row = 0; row < width; ++row) {
      const auto weight = static_cast<std::int8_t>(rounded(row));
      weights[(row / kGroup * width + column) * kGroup + row % kGroup] = weight;
      sums[column] += weight;
    }
  }
}

}  // namespace qubic
