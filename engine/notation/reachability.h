#pragma once

#include "engine/rules/game.h"

namespace qubic {

// Throws InputError, with the reason, unless legal play can reach the position.
void check_reachable(const Game& game, const Position& position);

}  // namespace qubic
