#pragma once

#include <functional>

#include "cli/command.h"
#include "eval/agents/game_record.h"

namespace qubic {

inline constexpr Flag kNumberFlag{"number", "N", "which of the tournament's games, from 1"};

// Reads the game that the operand names: a saved one, or with --number a tournament's.
void with_stored_game(const Arguments& arguments, const Monitor& monitor,
                      const std::function<void(const GameRecord&)>& use);

}  // namespace qubic
