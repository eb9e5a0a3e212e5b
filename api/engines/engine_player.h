#pragma once

#include <memory>
#include <optional>
#include <string>

#include "eval/agents/registry.h"

namespace qubic {

// A game and the agent that plays it for an engine. They are replaced as one, since the agent
// refers to the game.
struct EnginePlayer {
  // Without a spec, `model`. Throws InputError.
  EnginePlayer(const AgentRegistry& agents, const Rules& rules,
               const std::optional<std::string>& spec)
      : game(rules), factory(agents.load(game, spec.value_or("model"))), agent(factory.create()) {}

  Game game;
  AgentFactory factory;
  std::unique_ptr<Agent> agent;
};

}  // namespace qubic
