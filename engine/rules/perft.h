#pragma once

#include <cstdint>

#include "engine/rules/game.h"
#include "support/core/monitor.h"
#include "support/core/threads.h"

namespace qubic {

// The number of move sequences of exactly `depth` moves, none continuing past a finished game.
std::uint64_t perft(const Game& game, const Position& position, int depth,
                    const Monitor& monitor = {}, int threads = 1,
                    const ThreadRunner& run_threads = {});

}  // namespace qubic
