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
  EXPECT_FALSE(SampleMean::of(std::array{1.0, 1.0}).interval);
}

TEST(SampleMeans, OfSharesThatAgreeAreNoSurerThanTheirTests) {
  const MeasuredShare all_of_ten{1, wilson_interval(1, 10)};
  const std::vector seeds(4, all_of_ten);
  const Interval own = *SampleMean::of_shares(seeds).interval;
  EXPECT_NEAR(own.low, 1 - 0.2775 / 2, 1e-3);
  EXPECT_EQ(own.high, 1);
  EXPECT_NEAR(SampleMean::of_shares(seeds, SampleMean::Tests::kShared).interval->low, 0.7225, 1e-3);
}

}  // namespace qubic::test
