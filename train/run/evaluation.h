#pragma once

#include "eval/positions/position_file.h"
#include "eval/tournament/standings.h"
#include "mcts/network/model.h"
#include "train/config/config.h"
#include "train/rating/run_agents.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/strength_record.h"

namespace qubic {

// The agent's gauntlet against the configured opponents, from the same openings every time.
Standings play_opponents(const Game& game, const TrainingConfig& config,
                         const AgentRegistry& agents, const AgentFactory& measured, int games,
                         int threads, const Monitor& monitor);

// Games that share batches all start at once, so those that have ended early are only the shortest.
inline bool can_be_cut_short(const AgentFactory& measured) {
  return !measured.traits.shares_batches;
}

struct EvaluationOrder {
  const Game& game;
  const TrainingConfig& config;
  const AgentRegistry& agents;
  const std::vector<TestPosition>& graded;
  const ShardCrew& crew;
  std::optional<double> seconds_for_games;  // Then those that have ended count.
};

// Grades the model, and plays it against the opponents. Throws Stopped.
Strength measure(const EvaluationOrder& order, const Model& model, const Monitor& monitor);

// Those of a gauntlet's matches that have games.
std::vector<ClosingMatch> matches_played(const Standings& standings);

}  // namespace qubic
