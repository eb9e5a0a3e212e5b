#include "eval/agents/built_in_agents.h"

#include "engine/tactics/threat_kernel.h"
#include "eval/agents/search_agent.h"
#include "eval/agents/simple_agents.h"
#include "eval/agents/solver_agent.h"
#include "eval/agents/threat_agent.h"
#include "mcts/network/line_network.h"
#include "mcts/search/rollout_evaluator.h"
#include "support/core/error.h"

namespace qubic {
namespace {

constexpr std::int64_t kDefaultSimulations = 800;

AgentTraits searcher_traits(const Game& game, const std::optional<Budget>& limit,
                            bool searches_threats) {
  return {.plays_symmetric_positions_alike = true,
          .finishes_forced_wins = searches_threats && allows_exhaustive_threat_search(game),
          .repeatable = !limit || !limit->seconds,
          .own_limit = limit};
}

AgentFactory network_agent(const Game& game, Model model, const std::optional<Budget>& limit,
                           bool threats) {
  return {.traits = searcher_traits(game, limit, threats),
          .model_hash = model.hash(),
          .create = [&game, model = std::move(model), limit, threats] {
            return std::make_unique<SearchAgent>(game, make_line_network(game, model),
                                                 SearchOptions{.threats = threats},
                                                 limit.value_or(Budget{kDefaultSimulations}));
          }};
}

AgentFactory load_model_agent(const ModelSource& models, const Game& game, Spec& spec) {
  const std::optional<std::string> file = spec.text("file");
  const std::optional<Budget> limit = read_simulations_or_movetime(spec);
  const bool threats = spec.on_or_off("threats").value_or(true);
  spec.finish();
  if (!file && !models.ships(game.rules()))
    throw InputError("no model is shipped for {}; train one and give file=PATH", game.name());
  return network_agent(game, models.load(game.rules(), file), limit, threats);
}

AgentFactory load_rollout_agent(const Game& game, Spec& spec) {
  const std::optional<Budget> limit = read_simulations_or_movetime(spec);
  // It sees wins and blocks in one move, and no further. Its flat priors are tiny, and every
  // playout gives an extreme score, so it needs larger constants than a network does.
  constexpr SearchOptions kOptions{
      .exploration = 12, .caution = 12, .leaf_threat_nodes = 0, .root_threat_nodes = 0};
  return {.traits = searcher_traits(game, limit, false), .create = [&game, limit, kOptions] {
            return std::make_unique<SearchAgent>(game, std::make_unique<RolloutEvaluator>(game),
                                                 kOptions,
                                                 limit.value_or(Budget{kDefaultSimulations}));
          }};
}

AgentFactory load_solver_agent(const Game& game, Spec& spec) {
  constexpr std::int64_t kDefaultNodes = 100'000;
  const std::optional<Budget> limit = read_nodes_or_seconds(spec);
  return {.traits = searcher_traits(game, limit, true), .create = [&game, limit] {
            return std::make_unique<SolverAgent>(game, limit.value_or(Budget{kDefaultNodes}));
          }};
}

AgentFactory load_random_agent(const Game& /*game*/, Spec& /*spec*/) {
  return {.traits = {.repeatable = true}, .create = [] { return std::make_unique<RandomAgent>(); }};
}

AgentFactory load_heuristic_agent(const Game& game, Spec& /*spec*/) {
  return {.traits = {.repeatable = true},
          .create = [&game] { return std::make_unique<HeuristicAgent>(game); }};
}

AgentFactory load_threat_agent(const Game& game, Spec& /*spec*/) {
  return {.traits = searcher_traits(game, std::nullopt, true),
          .create = [&game] { return std::make_unique<ThreatAgent>(game); }};
}

}  // namespace

AgentRegistry built_in_agents(const ModelSource& models) {
  AgentRegistry agents;
  agents.add({"random", load_random_agent});
  agents.add({"heuristic", load_heuristic_agent});
  agents.add({"threat", load_threat_agent});
  agents.add({"rollout", load_rollout_agent});
  agents.add({"model", std::bind_front(load_model_agent, models), models.ships});
  agents.add({"solver", load_solver_agent});
  return agents;
}

AgentFactory model_agent(const Game& game, Model model, std::int64_t simulations, bool threats) {
  AgentFactory factory = network_agent(game, std::move(model), Budget{simulations}, threats);
  factory.name = "model";
  factory.spec = fmt::format("model:sims={},threats={}", simulations, threats ? "on" : "off");
  return factory;
}

}  // namespace qubic
