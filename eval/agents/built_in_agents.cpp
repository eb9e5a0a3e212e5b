#include "eval/agents/built_in_agents.h"

#include "engine/solver/solver.h"
#include "engine/tactics/threat_kernel.h"
#include "eval/agents/simple_agents.h"
#include "eval/agents/solver_agent.h"
#include "eval/agents/threat_agent.h"
#include "mcts/inference/line_network.h"
#include "mcts/search/rollout_evaluator.h"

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

// How much a tree search may do for a move, and on how many threads.
struct Effort {
  std::optional<Budget> limit;
  int threads = 1;
  ThreadRunner run_threads;

  static Effort read(Spec& spec, const ThreadRunner& run_threads) {
    return {read_simulations_or_movetime(spec),
            static_cast<int>(
                spec.integer("threads", 1, run_threads ? kMostSearchThreads : 1).value_or(1)),
            run_threads};
  }
};

AgentFactory search_agent(const Game& game, EvaluatorFactory make_evaluator,
                          const SearchOptions& options, const Effort& effort) {
  AgentTraits traits =
      searcher_traits(game, effort.limit, options.threats && options.root_threat_nodes > 0);
  traits.repeatable = traits.repeatable && effort.threads == 1;
  return {.traits = traits,
          .create = [&game, make_evaluator = std::move(make_evaluator), options, effort] {
            return std::make_unique<SearchAgent>(game, make_evaluator, options,
                                                 effort.limit.value_or(Budget{kDefaultSimulations}),
                                                 effort.threads, effort.run_threads);
          }};
}

SearchOptions network_options(const Game& game, bool threats, const Techniques& techniques) {
  return {.untried_penalty = untried_penalty_for(game.rules()),
          .threats = threats,
          .techniques = techniques};
}

SearchOptions with_constants_of(Spec& spec, SearchOptions options) {
  options.exploration =
      static_cast<float>(spec.real("exploration", 0.01, 100).value_or(options.exploration));
  options.temperature = static_cast<float>(spec.real("temperature", 0, 10).value_or(0));
  return options;
}

SearchOptions read_network_options(const Game& game, Spec& spec) {
  const bool threats = spec.on_or_off("threats").value_or(true);
  Techniques techniques;
  Techniques::for_each(techniques,
                       [&](const char* name, bool& on) { on = spec.on_or_off(name).value_or(on); });
  return with_constants_of(spec, network_options(game, threats, techniques));
}

AgentFactory network_agent(const Game& game, Model model, const Effort& effort,
                           const SearchOptions& options) {
  const std::uint64_t hash = model.hash();
  const EvaluatorFactory network = [&game, model = std::move(model)] {
    return make_line_network(game, model);
  };
  AgentFactory factory = search_agent(game, network, options, effort);
  factory.traits.ignores_seed = options.temperature == 0;
  factory.guide = network;
  factory.model_hash = hash;
  return factory;
}

AgentFactory load_model_agent(const ModelSource& models, const ThreadRunner& run_threads,
                              const Game& game, Spec& spec) {
  const ModelChoice choice = ModelChoice::read(spec);
  const Effort effort = Effort::read(spec, run_threads);
  const SearchOptions options = read_network_options(game, spec);
  spec.finish();
  return network_agent(game, models.get(game.rules(), choice), effort, options);
}

AgentFactory load_rollout_agent(const ThreadRunner& run_threads, const Game& game, Spec& spec) {
  // It sees wins and blocks in one move, and no further. Its flat priors are tiny, and every
  // playout gives an extreme score, so it needs larger constants than a network does.
  constexpr SearchOptions kOptions{
      .exploration = 12, .confidence = 12, .leaf_threat_nodes = 0, .root_threat_nodes = 0};
  const Effort effort = Effort::read(spec, run_threads);
  return search_agent(
      game, [&game] { return std::make_unique<RolloutEvaluator>(game); },
      with_constants_of(spec, kOptions), effort);
}

AgentFactory load_solver_agent(const Game& game, Spec& spec) {
  constexpr std::int64_t kDefaultNodes = 100'000;
  const std::optional<Budget> limit = read_nodes_or_seconds(spec);
  return {.traits = searcher_traits(game, limit, true), .create = [&game, limit] {
            return std::make_unique<SolverAgent>(
                game, limit.value_or(Budget{nodes_for_board(game, kDefaultNodes)}));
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

AgentRegistry built_in_agents(const ModelSource& models, const ThreadRunner& run_threads) {
  AgentRegistry agents;
  agents.add({"random", load_random_agent});
  agents.add({"heuristic", load_heuristic_agent});
  agents.add({"threat", load_threat_agent});
  agents.add({"rollout", std::bind_front(load_rollout_agent, run_threads)});
  agents.add({"model", std::bind_front(load_model_agent, models, run_threads)});
  agents.add({"solver", load_solver_agent});
  return agents;
}

AgentFactory model_agent(const Game& game, Model model, std::int64_t simulations, bool threats,
                         const Techniques& techniques, const EvaluatorFactory& in_batches) {
  const SearchOptions options = network_options(game, threats, techniques);
  AgentFactory factory =
      in_batches ? search_agent(game, in_batches, options, {Budget{simulations}})
                 : network_agent(game, std::move(model), {Budget{simulations}}, options);
  factory.traits.ignores_seed = true;
  factory.traits.shares_batches = static_cast<bool>(in_batches);
  factory.name = "model";
  factory.spec = fmt::format("model:sims={},threats={}", simulations, threats ? "on" : "off");
  Techniques::for_each(techniques, [&](const char* name, bool on) {
    if (!on) factory.spec += fmt::format(",{}=off", name);
  });
  return factory;
}

AgentFactory evaluator_agent(const Game& game, EvaluatorFactory make_evaluator,
                             std::int64_t simulations, Spec& spec) {
  return search_agent(game, std::move(make_evaluator), read_network_options(game, spec),
                      {Budget{simulations}});
}

}  // namespace qubic
