#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "eval/agents/registry.h"

namespace qubic {

enum class Level : std::uint8_t { kEasy, kMedium, kHard, kExpert };

// In the order of Level.
std::vector<std::string> level_names();

Level default_level(const Rules& rules);
std::string spec_for(Level level, const AgentRegistry& agents, const Rules& rules);

}  // namespace qubic
