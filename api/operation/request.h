#pragma once

#include "api/operation/options.h"
#include "engine/solver/solver.h"
#include "eval/agents/registry.h"
#include "support/documents/settings.h"

namespace qubic {

class Host;

// What a front end lends to an operation. The web page has no threads, files or host.
struct Context {
  AgentRegistry agents;
  Monitor monitor;
  int cores = 1;
  ThreadRunner run_threads;
  std::function<std::optional<Rules>(const std::vector<std::string>& specs)> game_of_models;
  const Host* host = nullptr;
};

// The options that many operations share. `Request` reads them.
Option game_option();
Option position_option();
Option guide_option();
Option seed_option(std::string_view help = "the seed of all random choices");
Option new_seed_option();
Option threads_option(std::string_view help = "threads to use (default: the cores available)");
Option seconds_option(std::string_view help);

// One call of an operation.
class Request : public Options {
 public:
  Request(Options options, const Context& lent) : Options(std::move(options)), context(lent) {}

  // Without `game`, that of the first agent or guide with a model file, and else Qubic.
  Rules rules() const;
  Position position(const Game& game) const;  // The game may be over in it.
  Position unfinished_position(const Game& game) const;
  std::uint64_t seed() const;  // A new one, unless it is given or has a default.
  int threads() const;

  // The option `agent`, or else `otherwise`.
  AgentFactory agent(const Game& game, const std::string& otherwise = "") const;

  // The one place that sets up a solver. Its guide is the option `guide`, or else the network of
  // the agent that it works for, or else the shipped one.
  SolverOptions solver(const Game& game, int threads = 1,
                       const EvaluatorFactory& agents_network = {}) const;

  const Context& context;
  std::vector<std::string> operands;
  std::map<std::string, Settings::Value> config_keys;  // Python gives these as keywords.
};

}  // namespace qubic
