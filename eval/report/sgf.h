#pragma once

#include <cstdint>
#include <string>

#include "eval/agents/game_record.h"
#include "support/system/output.h"

// The Smart Game Format, FF[4], which Gomoku's programs read. A file is its games one after
// another.

namespace qubic {

// Throws InputError unless SGF can hold games of these rules: black and white stones on a flat
// board.
void require_sgf_can_hold(const Rules& rules);

// One line. The first player is Black. `number` counts from 1.
std::string sgf_of_game(const GameRecord& record, std::int64_t number);

bool is_our_sgf(const Path& file);
inline constexpr Purpose kSgfFile{"a tournament's games in SGF", is_our_sgf};

}  // namespace qubic
