#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eval/agents/built_in_agents.h"

namespace qubic {

inline constexpr int kTopLevel = 8;

// It goes wrong often enough for its games to hold puzzles.
inline constexpr const char* kPuzzlePlayer = "level:n=5";

// The registry with the kind `level` added.
AgentRegistry with_levels(AgentRegistry agents, const ModelSource& models);

// From the easiest.
std::vector<std::string> level_names();

// The agent for a level's number, or for one of those names. Throws InputError.
std::string level_spec(std::string_view level);

// Whom a person meets who names nobody.
std::string usual_opponent(const Rules& rules);

}  // namespace qubic
