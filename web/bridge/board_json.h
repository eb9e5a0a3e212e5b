#pragma once

#include <span>

#include "engine/rules/history.h"
#include "support/documents/json.h"

namespace qubic {

std::string side_name(const Game& game, Player side);

// A move with all that is needed to draw it.
Json step_json(const Game& game, Move move, Player mover);
Json steps_json(const Game& game, const Position& start, std::span<const Move> moves);

// The board after the history's moves.
Json view_json(const History& history);

}  // namespace qubic
