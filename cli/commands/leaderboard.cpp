#include "play/leaderboard.h"

#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "support/present/table.h"

namespace qubic {
namespace {

ExitStatus run_leaderboard(const Arguments& arguments, const Context& /*context*/) {
  const std::string only_game = arguments.has("game") ? arguments.rules().name() : "";
  Table table{{"Game", "Opponent", "Player", "Score", "Turns", "Seconds", "Date"}, 3};
  Json scores = Json::array();
  for (const LeaderboardEntry& entry : Leaderboard(user_data_directory()).entries()) {
    if (!only_game.empty() && entry.game != only_game) continue;
    scores.push_back(entry.to_json());
    table.rows.push_back({entry.game, entry.opponent, entry.player,
                          fmt::format("{:.2f}", entry.score), std::to_string(entry.turns),
                          fmt::format("{:.1f}", entry.seconds), entry.date});
  }
  if (arguments.json()) {
    fmt::print("{}", json_line({{"scores", scores}}));
  } else {
    fmt::print("{}", scores.empty()
                         ? fmt::format("No {}scores yet. Win a game without undo or hints.\n",
                                       only_game.empty() ? "" : only_game + " ")
                         : table.text());
  }
  return ExitStatus::kDone;
}

}  // namespace

Command leaderboard_command() {
  return {"leaderboard",
          "Show the best human scores",
          {},
          {{"game", "GAME", "show only this game"}, kJsonFlag},
          run_leaderboard};
}

}  // namespace qubic
