#pragma once

#include "eval/tournament/standings.h"
#include "mcts/network/model.h"
#include "train/run/config.h"

namespace qubic {

// The model's gauntlet against the configured opponents, from the same openings every time.
// Throws Stopped.
Standings play_opponents(const Game& game, const TrainingConfig& config,
                         const AgentRegistry& agents, const Model& model, int games,
                         int simulations, int threads, const Monitor& monitor);

}  // namespace qubic
