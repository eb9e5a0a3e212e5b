#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "train/rating/run_agents.h"

namespace qubic {

// Two of a run's models play each opening from both sides.
struct PairsOrder {
  const Game& game;
  const TrainingConfig& config;
  const Model& model;
  const Model& opponent;
  std::span<const History> openings;  // From the empty board.
};

// The model's outcomes as the first player and as the second.
using PairOutcomes = std::array<Outcome, 2>;

// The results are the same for any number of threads and ranks. Throws Stopped.
std::vector<PairOutcomes> play_pairs(const PairsOrder& order, const ShardCrew& crew,
                                     const Monitor& monitor = {});

// As another rank sends them back.
std::string encode_pairs(std::span<const PairOutcomes> pairs);

}  // namespace qubic
