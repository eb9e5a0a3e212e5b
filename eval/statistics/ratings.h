#pragma once

#include <span>
#include <vector>

#include "eval/statistics/statistics.h"

namespace qubic {

// The games in which one agent moved first against another.
struct SeatedResult {
  std::size_t first;
  std::size_t second;
  OutcomeCounts for_first;
};

// Pairs of games from shared openings, with each agent moving first once.
struct PairedResult {
  std::size_t one;
  std::size_t other;
  PairCounts for_one;
};

struct Rating {
  double elo = 0;
  double margin = 0;  // Half the 95% interval.

  Interval interval() const { return {elo - margin, elo + margin}; }
};

struct Ratings {
  std::vector<Rating> agents;
  Rating first_move;

  std::vector<std::size_t> strongest_first() const;
};

// The maximum-likelihood fit of "score = logistic(first - second + first move)", with the anchor at
// zero. Each result gains half a drawn game, which keeps a perfect score finite.
// The results must connect all the agents.
Ratings fit_ratings(std::size_t agents, std::span<const SeatedResult> results, std::size_t anchor);

// The same fit for pairs, in which the first move's worth cancels out. Agent 0 is the anchor.
std::vector<Rating> fit_paired_ratings(std::size_t agents, std::span<const PairedResult> results);

}  // namespace qubic
