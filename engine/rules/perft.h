#pragma once

#include <cstdint>

#include "engine/rules/game.h"
#include "support/core/monitor.h"

namespace qubic {

// The number of move sequences of exactly `depth` moves, none continuing past a finished game.
std::uint64_t perft(const Game& game, const Position& position, int depth, int threads = 1,
                    const Monitor& monitor = {});

}  // namespace qubic
