#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "engine/rules/types.h"

namespace qubic {

inline constexpr double kZ95 = 1.959963984540054;

struct Interval {
  double low = 0;
  double high = 1;

  std::array<double, 2> bounds() const { return {low, high}; }
};

// A share from 0 to 1, with its 95% interval.
struct MeasuredShare {
  double share = 0;
  Interval interval;
};

struct OutcomeCounts {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  void add(Outcome outcome) {
    ++(outcome == Outcome::kWin ? wins : outcome == Outcome::kDraw ? draws : losses);
  }
  std::int64_t games() const { return wins + draws + losses; }

  // From 0 to 1; a half if there are no games.
  double score() const {
    return games() == 0 ? 0.5
                        : static_cast<double>(2 * wins + draws) / static_cast<double>(2 * games());
  }

  OutcomeCounts operator+(const OutcomeCounts& other) const {
    return {wins + other.wins, draws + other.draws, losses + other.losses};
  }
  OutcomeCounts operator-(const OutcomeCounts& other) const {
    return {wins - other.wins, draws - other.draws, losses - other.losses};
  }
  OutcomeCounts for_opponent() const { return {losses, draws, wins}; }
  bool operator==(const OutcomeCounts&) const = default;
};

// How many pairs of games gave 0, 1/2, 1, 3/2 and 2 points.
using PairCounts = std::array<std::int64_t, 5>;

// Counts of evenly spaced scores from 0 to 1: PairCounts, or {losses, draws, wins}.
using ScoreCounts = std::span<const std::int64_t>;

inline double score_at(std::size_t index, ScoreCounts counts) {
  return static_cast<double>(index) / static_cast<double>(counts.size() - 1);
}

// A half if there are none.
double mean_score(ScoreCounts counts);

// The 95% interval of the mean score. It is the normal interval, widened where need be to allow
// for results that have not turned up yet, so a sample with no variance still has a width.
Interval score_interval(ScoreCounts counts);

double score_from_elo(double elo);

// Always finite.
struct EloEstimate {
  double elo = 0;
  Interval interval;
  double superiority = 0.5;  // The likelihood that the difference is positive.
};

EloEstimate estimate_elo(ScoreCounts counts);

// The 95% interval of a share of successes. There must be a trial.
Interval wilson_interval(double share, std::int64_t trials);

// "12.3%" and "12.3-45.6%"
std::string format_percent(double share);
std::string format_percent(Interval interval);

// "+123" and "-12 to +345"
std::string format_elo(double elo);
std::string format_elo(Interval interval);

}  // namespace qubic
