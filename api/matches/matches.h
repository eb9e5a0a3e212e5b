#pragma once

#include "api/operation/operation.h"
#include "eval/agents/game_record.h"

namespace qubic {

// The operations that play games, and that look at or share those that were played.

Operation tournament_operation();
Operation report_operation();
Operation web_operation();
Operation review_operation();
Operation leaderboard_operation();

Option number_option();

// Reads the game that the operand names: a saved one, or with `number` a tournament's.
void with_stored_game(const Request& request, const std::function<void(const GameRecord&)>& use);

// The same, or the moves of the option `position`.
void with_game_to_review(const Request& request, const std::function<void(const History&)>& use);

}  // namespace qubic
