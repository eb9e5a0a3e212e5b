#include "eval/agents/registry.h"

#include "cli/installation.h"
#include "eval/agents/search_agent.h"
#include "eval/agents/simple_agents.h"
#include "eval/agents/solver_agent.h"
#include "eval/agents/threat_agent.h"
#include "eval/agents/ugi_agent.h"
#include "mcts/network/line_network.h"
#include "mcts/network/model_file.h"
#include "mcts/search/rollout_evaluator.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::int64_t kMostNodes = 1'000'000'000;
constexpr double kSecondsPerDay = 86'400;

// A limit by count or by time, of which a spec may name one.
std::optional<Budget> read_limit(AgentSpec& spec, const std::string& count_key,
                                 const std::string& time_key, double seconds_per_unit) {
  const auto count = spec.integer(count_key, 0, kMostNodes);
  const auto time =
      spec.real(time_key, 0.001 / seconds_per_unit, kSecondsPerDay / seconds_per_unit);
  if (count && time) throw InputError("give {} or {}, not both", count_key, time_key);
  if (count) return Budget{.nodes = *count};
  if (time) return Budget{.seconds = *time * seconds_per_unit};
  return std::nullopt;
}

AgentTraits searcher_traits(const std::optional<Budget>& limit, bool finishes_forced_wins) {
  return {.plays_symmetric_positions_alike = true,
          .finishes_forced_wins = finishes_forced_wins,
          .repeatable = !limit || !limit->seconds,
          .has_own_limit = limit.has_value()};
}

AgentFactory network_agent(const Game& game, Model model, const std::optional<Budget>& limit,
                           bool threats) {
  return {.traits = searcher_traits(limit, threats),
          .model_hash = model.hash(),
          .create = [&game, model = std::move(model), limit, threats] {
            return std::make_unique<SearchAgent>(game, make_line_network(game, model),
                                                 SearchOptions{.threats = threats},
                                                 limit.value_or(Budget{kDefaultSimulations}));
          }};
}

AgentFactory load_model_agent(const Game& game, AgentSpec& spec) {
  const std::optional<std::string> file = spec.text("file");
  const std::optional<Budget> limit = read_limit(spec, "sims", "movetime", 0.001);
  const bool threats = spec.on_or_off("threats").value_or(true);
  spec.finish();
  const std::optional<Path> path = file ? expand_home(*file) : shipped_model(game.rules());
  if (!path)
    throw InputError("no model is shipped for {}; train one and give file=PATH", game.name());
  return network_agent(game, load_model(*path, game.rules()), limit, threats);
}

AgentFactory load_rollout_agent(const Game& game, AgentSpec& spec) {
  const std::optional<Budget> limit = read_limit(spec, "sims", "movetime", 0.001);
  // It sees wins and blocks in one move, and no further. Its flat priors are tiny, and every
  // playout gives an extreme score, so it needs larger constants than a network does.
  constexpr SearchOptions kOptions{
      .exploration = 12, .caution = 12, .leaf_threat_nodes = 0, .root_threat_nodes = 0};
  return {.traits = searcher_traits(limit, false), .create = [&game, limit, kOptions] {
            return std::make_unique<SearchAgent>(game, std::make_unique<RolloutEvaluator>(game),
                                                 kOptions,
                                                 limit.value_or(Budget{kDefaultSimulations}));
          }};
}

AgentFactory load_solver_agent(const Game& game, AgentSpec& spec) {
  constexpr std::int64_t kDefaultNodes = 100'000;
  const std::optional<Budget> limit = read_limit(spec, "nodes", "seconds", 1);
  return {.traits = searcher_traits(limit, true), .create = [&game, limit] {
            return std::make_unique<SolverAgent>(game, limit.value_or(Budget{kDefaultNodes}));
          }};
}

AgentFactory load_ugi_agent(const Game& game, AgentSpec& spec) {
  UgiAgent::Options options{.own_limit = read_limit(spec, "sims", "movetime", 0.001)};
  options.timeout_seconds =
      spec.real("timeout", 0.001, kSecondsPerDay).value_or(options.timeout_seconds);
  const std::optional<std::string> command = spec.text("command");
  spec.finish();
  if (!command) throw InputError("command= is required");
  options.command = split_command(*command);
  find_program(options.command[0]);
  return {.traits = {.repeatable = false, .has_own_limit = options.own_limit.has_value()},
          .create = [&game, options] { return std::make_unique<UgiAgent>(game, options); }};
}

// The likeliest slip is to name a run or a model file without `model:file=`.
void refuse_bare_path(std::string_view spec) {
  constexpr std::string_view kModel = "model:";
  std::string_view path = trim(spec);
  if (lower_case(path).starts_with(kModel)) path.remove_prefix(kModel.size());
  const bool looks_like_path = path.find('/') != std::string_view::npos || path.ends_with(".h5");
  if (looks_like_path && path.find('=') == std::string_view::npos)
    throw InputError("to play a trained model, write model:file={}", printable(path));
}

AgentFactory load_kind(const Game& game, AgentSpec& spec) {
  const std::string& kind = spec.kind();
  parse_choice("agent", kind,
               {"random", "heuristic", "threat", "rollout", "model", "solver", "ugi"});
  if (kind == "random") return {.create = [] { return std::make_unique<RandomAgent>(); }};
  if (kind == "heuristic") {
    return {.create = [&game] { return std::make_unique<HeuristicAgent>(game); }};
  }
  if (kind == "threat") {
    return {.traits = searcher_traits(std::nullopt, true),
            .create = [&game] { return std::make_unique<ThreatAgent>(game); }};
  }
  if (kind == "rollout") return load_rollout_agent(game, spec);
  if (kind == "solver") return load_solver_agent(game, spec);
  if (kind == "ugi") return load_ugi_agent(game, spec);
  return load_model_agent(game, spec);
}

}  // namespace

AgentFactory load_agent(const Game& game, std::string_view spec) {
  return with_origin("agent " + quote(spec), [&] {
    refuse_bare_path(spec);
    AgentSpec parsed(spec);
    const std::optional<std::string> name = parsed.text("name");
    AgentFactory factory = load_kind(game, parsed);
    parsed.finish();
    factory.spec = trim(spec);
    factory.name = name.value_or(factory.spec);
    return factory;
  });
}

AgentFactory model_agent(const Game& game, Model model, std::int64_t simulations) {
  AgentFactory factory = network_agent(game, std::move(model), Budget{simulations}, true);
  factory.name = factory.spec = "model";
  return factory;
}

std::optional<Rules> game_of_model(std::string_view spec) {
  return with_origin("agent " + quote(spec), [&] {
    const std::optional<std::string> file = AgentSpec(spec).text("file");
    return file ? std::optional(load_model(expand_home(*file)).rules) : std::nullopt;
  });
}

std::optional<Path> shipped_model(const Rules& rules) {
  const Path path = shipped_directory("models") / (rules.name() + ".h5");
  return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::string default_agent_spec(const Rules& rules) {
  return shipped_model(rules) ? "model" : "solver";
}

}  // namespace qubic
