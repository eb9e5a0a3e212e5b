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

// For a number, or for one of those names. Throws InputError.
int level_number(std::string_view level);

}  // namespace qubic
