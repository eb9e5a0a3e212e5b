#pragma once

#include <string_view>

#include "engine/rules/history.h"

// The one reader of positions and move lists as people write them. Everything throws InputError.

namespace qubic {

// A board, moves from the empty board, or a board and then moves; also as the engine protocol says
// them, with `startpos`, `fen` and `moves`. The game may be over.
History read_history(const Game& game, std::string_view text);

// Plays a list of moves, which may carry move numbers.
void play_moves(History& history, std::string_view moves);

// The same list, as alternatives in one position.
MoveSet read_alternatives(const Game& game, const Position& position, std::string_view moves);

}  // namespace qubic
