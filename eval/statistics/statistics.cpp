#include "eval/statistics/statistics.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace qubic {
namespace {

struct Moments {
  double size = 0;
  double mean = 0.5;
  double standard_error = 0;
};

Moments moments_of(ScoreCounts counts) {
  double size = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto count = static_cast<double>(counts[i]);
    size += count;
    sum += count * score_at(i, counts);
    squares += count * score_at(i, counts) * score_at(i, counts);
  }
  if (size == 0) return {};
  const double mean = sum / size;
  return {size, mean, std::sqrt(std::max(0.0, squares / size - mean * mean) / size)};
}

}  // namespace

double mean_score(ScoreCounts counts) { return moments_of(counts).mean; }

Interval score_interval(ScoreCounts counts) {
  const auto [size, mean, standard_error] = moments_of(counts);
  if (size == 0) return {};
  // The largest chance that a result can have and still, one time in 40, not turn up.
  const double unseen = 1 - std::pow(0.025, 1 / size);
  const double margin = kZ95 * standard_error;
  return {std::max(0.0, mean - std::max(margin, mean * unseen)),
          std::min(1.0, mean + std::max(margin, (1 - mean) * unseen))};
}

double score_from_elo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

EloEstimate estimate_elo(ScoreCounts counts) {
  const Moments moments = moments_of(counts);
  const Interval scores = score_interval(counts);
  // A perfect score would be infinite Elo, so it counts as one step short. The interval goes
  // further.
  const double step = 1 / (static_cast<double>(counts.size() - 1) * std::max(moments.size, 1.0));
  const auto elo_of = [](double score, double least) {
    return 400 * std::log10(1 / (1 / std::clamp(score, least, 1 - least) - 1));
  };
  const double deviation =
      (moments.mean > 0.5 ? moments.mean - scores.low : scores.high - moments.mean) / kZ95;
  return {elo_of(moments.mean, step),
          {elo_of(scores.low, step / 10), elo_of(scores.high, step / 10)},
          std::erfc((0.5 - moments.mean) / (deviation * std::numbers::sqrt2)) / 2};
}

Interval wilson_interval(double share, std::int64_t trials) {
  const auto size = static_cast<double>(trials);
  const double hits = share * size;
  const double centre = hits + kZ95 * kZ95 / 2;
  const double margin = kZ95 * std::sqrt(hits * (size - hits) / size + kZ95 * kZ95 / 4);
  const double scale = size + kZ95 * kZ95;
  return {share == 0 ? 0 : (centre - margin) / scale, share == 1 ? 1 : (centre + margin) / scale};
}

std::string format_percent(double share) {
  return fmt::format("{:.1f}%", 100 * std::max(share, 0.0));
}

std::string format_percent(Interval interval) {
  return fmt::format("{:.1f}-{}", 100 * interval.low, format_percent(interval.high));
}

std::string format_elo(double elo) { return fmt::format("{:+}", std::llround(elo)); }

std::string format_elo(Interval interval) {
  return format_elo(interval.low) + " to " + format_elo(interval.high);
}

}  // namespace qubic
