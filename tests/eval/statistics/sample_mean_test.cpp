#include "eval/statistics/sample_mean.h"

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(SampleMeans, HaveStudentsInterval) {
  const SampleMean three = SampleMean::of(std::array{1.0, 2.0, 3.0});
  EXPECT_EQ(three.mean, 2);
  EXPECT_NEAR(three.interval->high, 2 + 4.303 / std::sqrt(3), 1e-3);

  std::vector<double> twenty(10, -1.0);
  twenty.resize(20, 1.0);
  EXPECT_NEAR(SampleMean::of(twenty).interval->high, 2.093 / std::sqrt(19), 1e-4);
  EXPECT_FALSE(SampleMean::of(std::array{1.0}).interval);
  EXPECT_EQ(SampleMean::of_shares(std::array{0.9, 1.0}).interval->high, 1);
}

}  // namespace qubic::test
