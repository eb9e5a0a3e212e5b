#pragma once

#include <functional>

#include "engine/certificate/certificate.h"
#include "support/core/monitor.h"

namespace qubic {

// Gives a winning move. It is asked about the start, and wherever no forced sequence is found.
using Strategy = std::function<Move(const Position&)>;

// Plays the strategy against every defence, and writes down what verify needs to do the same.
Certificate certify(const Game& game, const Position& start, Player winner,
                    const Strategy& strategy, const Monitor& monitor = {});

}  // namespace qubic
