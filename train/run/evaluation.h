#pragma once

#include "eval/tournament/standings.h"
#include "mcts/network/model.h"
#include "train/run/config.h"

namespace qubic {

// The model as a run measures it: with or without threat search, as it was trained.
AgentFactory measured_agent(const Game& game, const TrainingConfig& config, const Model& model,
                            int simulations);

// The agent's gauntlet against the configured opponents, from the same openings every time.
Standings play_opponents(const Game& game, const TrainingConfig& config,
                         const AgentRegistry& agents, const AgentFactory& measured, int games,
                         int threads, const Monitor& monitor);

}  // namespace qubic
