#pragma once

#include <string>
#include <string_view>

#include "eval/tournament/standings.h"

namespace qubic {

struct LinkedGame {
  std::int64_t number;
  GameRecord record;
  std::string address;  // Of a page that shows it.
};

// One self-contained HTML page.
std::string tournament_report(const Game& game, const Standings& standings,
                              std::string_view conditions,
                              const std::vector<LinkedGame>& games = {});

}  // namespace qubic
