#pragma once

#include <string>
#include <string_view>

#include "engine/rules/history.h"

namespace qubic {

// The address at which a web page with this file name shows the game. docs/web.md has the format.
std::string link_to_game(std::string_view page, const History& history, std::string_view title);

}  // namespace qubic
