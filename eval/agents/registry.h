#pragma once

#include <optional>
#include <string_view>

#include "eval/agents/agent.h"
#include "mcts/network/model.h"
#include "support/system/files.h"

namespace qubic {

inline constexpr std::int64_t kDefaultSimulations = 800;

// Checks a spec and loads what it names. Throws InputError.
AgentFactory load_agent(const Game& game, std::string_view spec);

// The `model` agent for a network that is in memory.
AgentFactory model_agent(const Game& game, Model model, std::int64_t simulations);

// The game of the model file that a spec names, if it names one. Throws InputError.
std::optional<Rules> game_of_model(std::string_view spec);

std::optional<Path> shipped_model(const Rules& rules);

// The shipped model's spec, or that of the best agent that needs none.
std::string default_agent_spec(const Rules& rules);

}  // namespace qubic
