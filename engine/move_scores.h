#pragma once

#include "engine/game.h"

namespace qubic {

// A quick opinion of each legal move from the live lines through its cell. Higher is better.
PerMove<int> score_moves(const Game& game, const Position& position);

}  // namespace qubic
