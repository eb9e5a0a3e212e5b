#pragma once

#include <string>

#include "cli/command.h"

namespace qubic {

inline constexpr Flag kLevelFlag{"level", "LEVEL",
                                 "your opponent's: 1 to 8, or easy, medium, hard or expert"};

// The spec for --level, or for the game's default.
std::string opponents_spec(const Arguments& arguments, const AgentRegistry& agents,
                           const Rules& rules);

// $USER, or a stand-in.
std::string user_name();

}  // namespace qubic
