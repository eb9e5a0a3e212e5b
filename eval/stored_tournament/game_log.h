#pragma once

#include <functional>

#include "eval/agents/referee.h"
#include "support/documents/json.h"
#include "support/system/files.h"

// A tournament's games.jsonl: a line for each game, in the order in which they ended.

namespace qubic {

Json game_log_entry(std::int64_t number, const GameRecord& game);

// Replays every game against the rules, in bounded memory, and returns how many bytes they take.
// A last line that is not whole is a write that was cut short, and is left out. Throws InputError.
std::uintmax_t read_game_log(const Game& game, const Path& path,
                             const std::function<void(std::int64_t number, GameRecord)>& visit,
                             const Monitor& monitor);

}  // namespace qubic
