#pragma once

#include <map>
#include <string>
#include <string_view>

#include "eval/tournament/standings.h"
#include "support/system/output.h"

namespace qubic {

// Games to list, each with a link to the web page that shows it.
struct BoardLinks {
  std::string page;  // The name of its file, which lies beside the report.
  std::map<std::int64_t, GameRecord> games;
};

// One self-contained HTML page.
std::string tournament_report(const Game& game, const Standings& results,
                              std::string_view conditions, const BoardLinks& boards = {});

bool is_tournament_report(const Path& file);
inline constexpr Purpose kTournamentReport{"a tournament's report", is_tournament_report};

}  // namespace qubic
