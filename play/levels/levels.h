#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eval/agents/built_in_agents.h"

namespace qubic {

inline constexpr int kTopLevel = 8;

// The registry with the kind `level` added.
AgentRegistry with_levels(AgentRegistry agents, const ModelSource& models);

// From the easiest.
std::vector<std::string> level_names();

std::string_view default_level(const Rules& rules);

// For a level's number, or for easy, medium, hard or expert. In a game with no shipped model, a
// simpler agent stands in. Throws InputError.
std::string spec_for_level(std::string_view level, const AgentRegistry& agents, const Rules& rules);

}  // namespace qubic
