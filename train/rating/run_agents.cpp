#include "train/rating/run_agents.h"

#include <algorithm>

#include "eval/agents/built_in_agents.h"
#include "train/self_play/shared_batches.h"

namespace qubic {
namespace {

EvaluatorFactory batched_if_needed(const Game& game, const Model& model,
                                   const BatchEvaluatorFactory& in_batches) {
  if (model.has_kernels() || !in_batches) return {};
  return sharing_batches(in_batches(game, model));
}

}  // namespace

AgentFactory measured_agent(const Game& game, const TrainingConfig& config, const Model& model,
                            int simulations, const BatchEvaluatorFactory& in_batches) {
  return model_agent(game, model, simulations, config.is_measured_with_threats(),
                     config.self_play.techniques, batched_if_needed(game, model, in_batches));
}

AgentFactory rated_agent(const Game& game, const TrainingConfig& config, const Model& model,
                         const BatchEvaluatorFactory& in_batches) {
  return model_agent(game, model, rated_simulations(config), config.self_play.threats,
                     config.self_play.techniques, batched_if_needed(game, model, in_batches));
}

int rated_simulations(const TrainingConfig& config) {
  constexpr int kMostSimulations = 16;
  return std::min(kMostSimulations, config.self_play.simulations);
}

int games_at_once(std::span<const AgentFactory> agents, int threads) {
  const auto shares = [](const AgentFactory& agent) { return agent.traits.shares_batches; };
  const auto can_wait = [](const AgentFactory& agent) {
    return agent.traits.repeatable && agent.engine_files.empty();
  };
  return std::ranges::any_of(agents, shares) && std::ranges::all_of(agents, can_wait)
             ? std::max(threads, kGamesThatFillBatches)
             : threads;
}

}  // namespace qubic
