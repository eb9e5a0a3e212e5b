#pragma once

#include <string>
#include <vector>

#include "train/rating/run_ratings.h"
#include "train/stored_run/metrics.h"

namespace qubic {

// One figure of a run at one iteration, as comparisons and TensorBoard plot it.
struct Reading {
  enum class Kind : std::uint8_t { kRating, kScore, kAccuracy, kOther };

  Kind kind = Kind::kOther;
  std::string name;  // Of a score, the opponent's.
  int iteration = 0;
  double value = 0;  // A score or an accuracy is from 0 to 1.

  Interval interval;  // Of all but kOther.

  bool is_share() const { return kind == Kind::kScore || kind == Kind::kAccuracy; }
  std::string title() const { return kind == Kind::kScore ? "Score against " + name : name; }
};

// The first row's may begin with those of iteration 0.
std::vector<Reading> readings_of(const MetricsRow& row);

Reading reading_of(const RatedModel& model);

}  // namespace qubic
