#pragma once

#include "engine/solver/solver.h"

namespace qubic {

// What follows from the proofs of docs/proved.md, which take too long to repeat while someone
// waits. A win may come without its move.
Solution proved_opening(const Game& game, const Position& position);

}  // namespace qubic
