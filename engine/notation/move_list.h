#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.h"

// Cuts a list of moves, as people write it, into its items. No position is needed for that.

namespace qubic {

// Each item is meant as one move, or is a move number with its dot. Moves may be separated by
// spaces, commas or semicolons, stand in quotes or brackets, or run together. Throws InputError
// where the list could be cut in two ways.
std::vector<std::string> items_of(const Game& game, std::string_view list);

// How many moves the text spells, legal or not. 0 if anything else stands in it but move numbers.
int count_moves(const Game& game, std::string_view list);

// Whether a word is several moves, as 4453 is in Connect Four, and h8i9 on a flat board.
bool runs_together(const Game& game, std::string_view word);

}  // namespace qubic
