#include "train/learner/orthogonalise.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Orthogonalise, BringsUnevenDirectionsNearOneAndLeavesZerosAlone) {
  // Two matrices: one with the singular values 50 and 0.5, and one of zeros.
  std::vector<float> matrices{0, 50, -0.5F, 0, 0, 0, 0, 0};
  orthogonalise(matrices, 2);
  const auto near = [](float value) { return ::testing::FloatNear(value, 0.35F); };
  EXPECT_THAT(matrices, ElementsAre(0, near(1), near(-1), 0, 0, 0, 0, 0));
}

}  // namespace qubic::test
