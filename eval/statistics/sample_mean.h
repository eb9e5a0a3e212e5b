#pragma once

#include <optional>
#include <span>

#include "eval/statistics/statistics.h"

namespace qubic {

// The mean of a few independent results, such as those of a config's seeds.
struct SampleMean {
  // What the shares were measured on.
  enum class Tests : std::uint8_t { kOwn, kShared };

  double mean = 0;
  std::optional<Interval> interval;  // At 95%.

  // With Student's interval. One value has none, and nor do values that all agree, which show
  // nothing of how another would differ. There must be a value.
  static SampleMean of(std::span<const double> values);

  // Shares can agree by luck, so their interval is also at least as wide as their own intervals
  // make it. More seeds narrow that only if each had tests of its own. One share has no interval.
  static SampleMean of_shares(std::span<const MeasuredShare> shares, Tests tests = Tests::kOwn);

  // The same for measurements that need not lie between 0 and 1, such as ratings.
  static SampleMean of_measurements(std::span<const MeasuredShare> shares,
                                    Tests tests = Tests::kOwn);
};

}  // namespace qubic
