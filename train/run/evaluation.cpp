#include "train/run/evaluation.h"

#include "eval/agents/built_in_agents.h"
#include "eval/tournament/tournament.h"

namespace qubic {

AgentFactory measured_agent(const Game& game, const TrainingConfig& config, const Model& model,
                            int simulations) {
  return model_agent(game, model, simulations, config.is_measured_with_threats(),
                     config.self_play.techniques);
}

Standings play_opponents(const Game& game, const TrainingConfig& config,
                         const AgentRegistry& agents, const AgentFactory& measured, int games,
                         int threads, const Monitor& monitor) {
  const std::uint64_t seed = derive_seed(config.seed, SeedUse::kEvaluation);
  Tournament tournament{.agents = {measured},
                        .openings = Openings(game, config.evaluation.openings, seed),
                        .games_per_pairing = games,
                        .gauntlet = true,
                        .seed = seed};
  for (const std::string& spec : config.evaluation.opponents) {
    tournament.agents.push_back(agents.load(game, spec));
  }
  return play_tournament(tournament, threads, monitor);
}

}  // namespace qubic
