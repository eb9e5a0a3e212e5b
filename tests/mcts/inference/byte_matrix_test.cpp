#include "mcts/inference/byte_matrix.h"

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(ByteMatrix, KeepsEachWeightToHalfAStepAndNoInputOverflowsSixteenBits) {
  constexpr int kWidth = 32;
  Rng rng(1);
  for (const double lean : {0.0, 3.0, -3.0}) {
    std::vector<float> values(std::size_t{kWidth} * kWidth);
    for (float& value : values) value = static_cast<float>(lean + rng.normal());
    const ByteMatrix matrix(values, kWidth);
    for (int column = 0; column < kWidth; ++column) {
      std::array<int, 4> highest{};  // For each slab's two sums.
      std::array<int, 4> lowest{};
      const float step = matrix.scales[column];
      for (int row = 0; row < kWidth; ++row) {
        const std::int8_t weight = matrix.weights[(row / 4 * kWidth + column) * 4 + row % 4];
        ASSERT_NEAR(weight * step, values[row * kWidth + column], 0.501 * step);
        (weight > 0 ? highest : lowest)[row / 16 * 2 + row / 2 % 2] += 255 * weight;
      }
      ASSERT_LE(std::ranges::max(highest), INT16_MAX);
      ASSERT_GE(std::ranges::min(lowest), INT16_MIN);
      ASSERT_GT(std::max(std::ranges::max(highest), -std::ranges::min(lowest)), 30'000);
    }
  }
}

}  // namespace qubic::test
