#include "train/gradient/orthogonalise.h"
#include "mcts/network/model.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Orthogonalise, BringsUnevenDirectionsNearOneAndLeavesZerosAlone) {
  for (const int width : NetworkShape::kWidths) {
    std::vector<float> matrix(static_cast<std::size_t>(width) * width);
    orthogonalise(matrix, width);
    EXPECT_EQ(std::ranges::count(matrix, 0.0F), width * width);

    // The singular values are 50 and 0.5.
    matrix[1] = 50;
    matrix[width] = -0.5F;
    orthogonalise(matrix, width);
    EXPECT_NEAR(matrix[1], 1, 0.35);
    EXPECT_NEAR(matrix[width], -1, 0.35);
    EXPECT_EQ(std::ranges::count(matrix, 0.0F), width * width - 2);
  }
}

}  // namespace qubic::test
