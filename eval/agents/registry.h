#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eval/agents/agent.h"
#include "support/core/spec.h"

namespace qubic {

// The kinds of agent that a spec may name. docs/extending.md shows how to add one.
class AgentRegistry {
 public:
  // Reads its options from the spec, and throws InputError if they are wrong. The registry refuses
  // those that were not read, and fills in the factory's name and spec.
  using Loader = std::function<AgentFactory(const Game& game, Spec& spec)>;

  struct Kind {
    std::string name;
    Loader load;
  };

  // Replaces any kind of the same name.
  void add(Kind kind);

  std::vector<std::string> names() const;

  // Checks a spec and loads what it names. Throws InputError.
  AgentFactory load(const Game& game, std::string_view spec) const;

  // The solver's guide that a `model` spec names, or none for "none". Throws InputError.
  EvaluatorFactory guide(const Game& game, const std::string& spec) const;

 private:
  std::vector<Kind> kinds_;
};

// A limit by count or by time, of which a spec may name one.
std::optional<Budget> read_simulations_or_movetime(Spec& spec);
std::optional<Budget> read_nodes_or_seconds(Spec& spec);

}  // namespace qubic
