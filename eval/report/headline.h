#pragma once

#include <string>
#include <string_view>

#include "eval/tournament/standings.h"

namespace qubic {

// One sentence: who was stronger, by how much, and whether that is beyond chance.
std::string headline(const Standings& standings);

inline constexpr std::string_view kEloExplained =
    "Elo measures a difference in strength: a player who is 100 ahead scores 64%, counting a draw "
    "as half a win.";

inline constexpr std::string_view kIntervalExplained =
    "A 95% interval is the range in which the true figure very likely lies, given the games that "
    "were played.";

}  // namespace qubic
