#pragma once

#include "eval/agents/registry.h"
#include "python/native/bindings.h"

namespace qubic {

// Python's own agents, for one call.
class Players {
 public:
  explicit Players(Call& call) : call_(call) {}
  Players(const Players&) = delete;
  Players& operator=(const Players&) = delete;

  // Text stays as it is. A qubic._agents.Entrant gets a spec.
  std::string enlist(py::handle agent);

  // The registry can then load those specs, without the GIL, and for any game or only one.
  void add_to(AgentRegistry& registry, std::optional<Rules> only_game = std::nullopt);

 private:
  struct Entrant {
    HeldObject function;
    std::optional<std::int64_t> simulations;  // If the function is a search's evaluator.
    bool repeatable;
  };

  AgentFactory load(const Game& game, const Entrant& entrant, Spec& spec);

  Call& call_;
  std::vector<Entrant> entrants_;
};

}  // namespace qubic
