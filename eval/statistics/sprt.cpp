#include "eval/statistics/sprt.h"

#include <cmath>
#include <vector>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// The log-likelihood, up to a constant, of the likeliest distribution with the given mean.
// That distribution is p = q / (1 + t (a - mean)), for frequencies q of the scores a.
double best_log_likelihood(ScoreCounts counts, double mean) {
  const auto sum_over_scores = [&](auto term) {
    constexpr double kInsteadOfZero = 0.001;
    double sum = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      sum += std::max(static_cast<double>(counts[i]), kInsteadOfZero) *
             term(score_at(i, counts) - mean);
    }
    return sum;
  };
  // Between these ends every p is positive, and the mean of p falls as t rises.
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  constexpr int kHalvings = 48;
  for (int i = 0; i < kHalvings; ++i) {
    const double t = (low + high) / 2;
    (sum_over_scores([&](double gap) { return gap / (1 + t * gap); }) > 0 ? low : high) = t;
  }
  return -sum_over_scores([&](double gap) { return std::log1p((low + high) / 2 * gap); });
}

}  // namespace

Sprt Sprt::parse(std::string_view text) {
  constexpr double kWidest = 1000;
  const std::vector<std::string_view> bounds = split(text, ',');
  if (bounds.size() != 2) throw InputError("expected ELO0,ELO1, got {}", quote(text));
  const Sprt sprt{parse_real(bounds[0], -kWidest, kWidest),
                  parse_real(bounds[1], -kWidest, kWidest)};
  if (sprt.elo0 >= sprt.elo1) throw InputError("ELO0 must be less than ELO1");
  return sprt;
}

double Sprt::llr(ScoreCounts counts) const {
  return best_log_likelihood(counts, score_from_elo(elo1)) -
         best_log_likelihood(counts, score_from_elo(elo0));
}

std::optional<std::string_view> Sprt::accepted(ScoreCounts counts) const {
  const double ratio = llr(counts);
  if (std::abs(ratio) < kBound) return std::nullopt;
  return ratio > 0 ? "H1" : "H0";
}

}  // namespace qubic
