#pragma once

#include <string_view>

#include "engine/rules/history.h"

// The one reader of positions and move lists as people write them. Everything throws InputError.

namespace qubic {

// A position, moves from the empty board, or a position and then moves. The game may be over.
History read_history(const Game& game, std::string_view text);

// Moves may be separated by spaces, commas or semicolons, stand in quotes or brackets, and carry
// move numbers. Under gravity with at most 9 columns their digits may run together.
void play_moves(History& history, std::string_view moves);

// The same list, as alternatives in one position.
MoveSet read_alternatives(const Game& game, const Position& position, std::string_view moves);

// The length of the position, with its side to move, that the text starts with; 0 if it has none.
std::size_t position_length(std::string_view text);

// Whether a word is several moves whose digits run together.
bool runs_together(const Game& game, std::string_view word);

}  // namespace qubic
