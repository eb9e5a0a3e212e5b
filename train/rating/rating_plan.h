#pragma once

#include <span>
#include <vector>

#include "train/config/config.h"
#include "train/stored_run/metrics.h"

// Which of a run's models are rated, against whom, and in how many games. None of it depends on a
// clock, so a run's ratings repeat as its weights do.

namespace qubic {

// The last iteration, the one half-way there, the one half-way to that, and so on: most of the gain
// comes first.
bool is_rated(const TrainingConfig& config, int iteration);

struct PlannedMatch {
  int opponent = 0;
  int pairs = 0;
};

// `rated` lists the earlier rated models that are at hand, in order, and is not empty. The first
// match is the one against a model from about half-way.
std::vector<PlannedMatch> plan_matches(const TrainingConfig& config,
                                       std::span<const MetricsRow> rows, std::span<const int> rated,
                                       int iteration, int most_pairs);

}  // namespace qubic
