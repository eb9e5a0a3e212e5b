#pragma once

#include <optional>
#include <span>

#include "eval/statistics/statistics.h"

namespace qubic {

// The mean of a few independent results, such as those of a config's seeds.
struct SampleMean {
  double mean = 0;
  std::optional<Interval> interval;  // Student's, at 95%. One result has none.

  // There must be a value.
  static SampleMean of(std::span<const double> values);

  // The same for values from 0 to 1, within which the interval is then kept.
  static SampleMean of_shares(std::span<const double> shares);
};

}  // namespace qubic
