#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "engine/rules/game.h"

// What both sides of Gomocup's protocol need. Everything throws InputError.

namespace qubic {

// The `time_left` of a match without a clock.
inline constexpr std::int64_t kEndlessMilliseconds = std::numeric_limits<std::int32_t>::max();

// Freestyle five in a row, which is the protocol's rule 0.
Rules gomocup_rules(std::int64_t columns, std::int64_t rows);

// "X,Y": the column and the row, each from 0.
std::string gomocup_point(const Game& game, int cell);
int parse_gomocup_point(const Game& game, std::string_view text);

}  // namespace qubic
