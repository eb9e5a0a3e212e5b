#pragma once

#include <string>

#include "play/advice.h"

namespace qubic {

std::string hint_text(const Game& game, const Hint& hint);

// Both sides' open lines.
std::string threats_text(const Game& game, const Position& position);

}  // namespace qubic
