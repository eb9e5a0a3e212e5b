#include "eval/agents/installed_agents.h"

#include "eval/agents/built_in_agents.h"
#include "eval/agents/ugi_agent.h"
#include "mcts/network/model_file.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

AgentFactory load_ugi_agent(const Game& game, Spec& spec) {
  UgiAgent::Options options{.own_limit = read_simulations_or_movetime(spec)};
  options.timeout_seconds = spec.real("timeout", 0.001, 86'400).value_or(options.timeout_seconds);
  const std::optional<std::string> command = spec.text("command");
  spec.finish();
  if (!command) throw InputError("command= is required");
  options.command = split_command(*command);
  find_program(options.command[0]);
  return {.traits = {.has_own_limit = options.own_limit.has_value()},
          .create = [&game, options] { return std::make_unique<UgiAgent>(game, options); }};
}

}  // namespace

AgentRegistry installed_agents(const Path& shipped_models) {
  const auto shipped = [=](const Rules& rules) { return shipped_models / (rules.name() + ".h5"); };
  AgentRegistry agents = built_in_agents(
      {.ships = [=](const Rules& rules) { return std::filesystem::exists(shipped(rules)); },
       .load =
           [=](const Rules& rules, const std::optional<std::string>& file) {
             return load_model(file ? expand_home(*file) : shipped(rules), rules);
           }});
  agents.add({"ugi", load_ugi_agent});
  return agents;
}

std::optional<Rules> game_of_model(std::string_view spec) {
  return with_origin("agent " + quote(spec), [&] {
    const std::optional<std::string> file = Spec(spec).text("file");
    return file ? std::optional(load_model(expand_home(*file)).rules) : std::nullopt;
  });
}

}  // namespace qubic
