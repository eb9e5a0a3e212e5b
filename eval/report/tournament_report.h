#pragma once

#include <string>
#include <string_view>

#include "eval/tournament/standings.h"

namespace qubic {

// One self-contained HTML page.
std::string tournament_report(const Game& game, const Standings& standings,
                              std::string_view conditions);

}  // namespace qubic
