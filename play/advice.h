#pragma once

#include <string>

#include "engine/rules/history.h"

namespace qubic {

// The default agent's move, unless the solver proves a better one, and any proved value.
// The game must not be over.
std::string hint_text(const History& history);

// Each side's open lines: those with its marks and none of the other's.
std::string threats_text(const Game& game, const Position& position);

}  // namespace qubic
