#pragma once

#include "api/operation/request.h"

namespace qubic {

Option level_option();
Option delay_option();

// The spec for --level, or for the game's default.
std::string opponents_spec(const Request& request, const Game& game);

// $USER, or a stand-in.
std::string user_name();

}  // namespace qubic
