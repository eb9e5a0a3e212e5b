#pragma once

#include "engine/rules/game.h"

namespace qubic {

// Whether the other side has a pairing strategy: pairs of empty cells, no two sharing a cell, such
// that each live line of `attacker` holds a pair. Answering one cell of a pair with the other then
// stops every line. It needs a game without gravity, and may miss a pairing where lines overlap.
bool can_be_stopped_by_pairing(const Game& game, const Position& position, Player attacker);

// Whether a symmetry exchanges the two sides' marks and pairs off the empty cells. Whoever answers
// each move with its image then never completes a line first, and so never loses a misère game.
bool can_be_mirrored(const Game& game, const Position& position);

}  // namespace qubic
