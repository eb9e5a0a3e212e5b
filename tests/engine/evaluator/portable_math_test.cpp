#include "engine/evaluator/portable_math.h"

#include <cmath>

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(PortableMath, AgreesWithTheStandardLibrary) {
  Rng rng(1);
  for (int turn = 0; turn < 10'000; ++turn) {
    const auto share = static_cast<float>(rng.uniform());
    ASSERT_NEAR(portable_exp(-30 * share) / std::exp(-30 * share), 1, 3e-6) << share;
    const float value = 0.995F * (2 * share - 1);
    ASSERT_NEAR(portable_atanh(value), std::atanh(value), 1e-6) << value;
  }
  EXPECT_EQ(portable_exp(0), 1);
  EXPECT_EQ(portable_atanh(0), 0);
}

}  // namespace qubic::test
