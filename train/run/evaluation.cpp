#include "train/run/evaluation.h"

#include "eval/agents/built_in_agents.h"
#include "eval/tournament/tournament.h"

namespace qubic {

Standings play_opponents(const Game& game, const TrainingConfig& config,
                         const AgentRegistry& agents, const Model& model, int games,
                         int simulations, int threads, const Monitor& monitor) {
  const std::uint64_t seed = derive_seed(config.seed, SeedUse::kEvaluation);
  Tournament tournament{.agents = {model_agent(game, model, simulations)},
                        .openings = Openings(game, config.evaluation.openings, seed),
                        .games_per_pairing = games,
                        .gauntlet = true,
                        .seed = seed};
  for (const std::string& spec : config.evaluation.opponents) {
    tournament.agents.push_back(agents.load(game, spec));
  }
  Standings standings = play_tournament(tournament, threads, monitor);
  if (!standings.finished()) throw Stopped();
  return standings;
}

}  // namespace qubic
