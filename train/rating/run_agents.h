#pragma once

#include <span>

#include "eval/agents/agent.h"
#include "train/self_play/shard_player.h"

// A run's models as agents. `in_batches` computes those that have no kernels, and a custom model
// needs it.

namespace qubic {

// As the run measures it: with or without threat search, as it was trained.
AgentFactory measured_agent(const Game& game, const TrainingConfig& config, const Model& model,
                            int simulations, const BatchEvaluatorFactory& in_batches = {});

// As it is rated. It searches little, which makes for many games and leaves the playing to the
// network.
AgentFactory rated_agent(const Game& game, const TrainingConfig& config, const Model& model,
                         const BatchEvaluatorFactory& in_batches = {});
int rated_simulations(const TrainingConfig& config);

// How many games of these agents to play at once. Far more than the threads fill the batches, but
// not if any agent has a clock or a process of its own.
int games_at_once(std::span<const AgentFactory> agents, int threads);

}  // namespace qubic
