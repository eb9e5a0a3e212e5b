#include "eval/statistics/sample_mean.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace qubic {
namespace {

// The 97.5th percentile of Student's distribution. Past the table, Fisher's expansion is within
// 0.001.
double student_factor(std::size_t degrees) {
  constexpr std::array kTable{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060,
                              2.2622,  2.2281, 2.2010, 2.1788, 2.1604, 2.1448, 2.1314};
  if (degrees <= kTable.size()) return kTable[degrees - 1];
  const auto n = static_cast<double>(degrees);
  return kZ95 + 2.3723 / n + 2.8225 / (n * n);
}

}  // namespace

SampleMean SampleMean::of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (std::ranges::min(values) == std::ranges::max(values)) return {values[0]};
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double margin =
      student_factor(values.size() - 1) * std::sqrt(squares / (count - 1) / count);
  return {mean, Interval{mean - margin, mean + margin}};
}

SampleMean SampleMean::of_shares(std::span<const MeasuredShare> shares, Tests tests) {
  SampleMean share = of_measurements(shares, tests);
  if (const auto& interval = share.interval)
    share.interval = Interval{std::max(0.0, interval->low), std::min(1.0, interval->high)};
  return share;
}

SampleMean SampleMean::of_measurements(std::span<const MeasuredShare> shares, Tests tests) {
  const auto count = static_cast<double>(shares.size());
  std::vector<double> values;
  double below = 0;
  double above = 0;
  for (const auto& [share, own] : shares) {
    values.push_back(share);
    below += (share - own.low) * (share - own.low) / count;
    above += (own.high - share) * (own.high - share) / count;
  }
  const auto [mean, of_seeds] = of(values);
  if (shares.size() == 1 || (!of_seeds && below + above == 0)) return {mean};
  const double samples = tests == Tests::kOwn ? count : 1;
  const Interval student = of_seeds.value_or(Interval{mean, mean});
  return {mean, Interval{std::min(student.low, mean - std::sqrt(below / samples)),
                         std::max(student.high, mean + std::sqrt(above / samples))}};
}

}  // namespace qubic
