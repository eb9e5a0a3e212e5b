#pragma once

#include <map>

#include "eval/report/tournament_report.h"
#include "eval/stored_tournament/tournament_plan.h"

#include "support/documents/settings.h"
#include "support/system/files.h"

namespace qubic {

// A tournament's directory, for reading. It needs none of the agents. Everything throws InputError.
class StoredTournament {
 public:
  static bool is_at(const Path& root);
  explicit StoredTournament(const Path& root);

  const Game& game() const { return game_; }
  const TournamentPlan& plan() const { return plan_; }

  // Whether its results count games, or its log holds any.
  bool has_games() const;

  // Adds the logged games, and returns how many bytes of the log they take. Their records refer to
  // `game`, which must outlive the standings. Refuses a log that is missing, or has lost games.
  std::uintmax_t read_games(const Game& game, Standings& standings, const Monitor& monitor) const;

  // Games are numbered from 0.
  GameRecord find_game(std::int64_t number, const Monitor& monitor) const;

  // Those of the games from `first` to before `end` that have been played.
  std::map<std::int64_t, GameRecord> find_games(std::int64_t first, std::int64_t end,
                                                const Monitor& monitor) const;

  // If the report's page of boards is there, it lists the first games with links to it.
  void publish_report(const Standings& standings, const Path& file, const Monitor& monitor) const;

  // Every game that has been played, under the names that the report shows.
  void publish_sgf(const Path& file, const Monitor& monitor) const;

 private:
  std::int64_t games_in_results() const;
  Path root_;
  TournamentPlan plan_;
  Game game_;
};

// Where the web page lies on which a report shows its games.
Path boards_beside(const Path& report);

// Whether a tournament may go on after one of its models or engines has changed.
enum class ChangedAgents : std::uint8_t { kRefuse, kAllow };

// A tournament that is at `root` already keeps its settings where these name none, since the
// defaults may have been others when it began.
void adopt_earlier_defaults(Settings& settings, const Path& root);

// Those of a tournament of this game at `root`, if it has balanced ones. Its log holds them.
PlayedOpenings played_openings(const Game& game, const Path& root, const Monitor& monitor);

// Plays the tournament, or the rest of it, keeping every game as it ends and the results current.
// Throws InputError, with nothing changed, if the directory holds something else or is in use.
// After a stop the standings are not finished.
Standings play_in_directory(const Game& game, const Tournament& tournament, const Path& root,
                            int threads, const Monitor& monitor = {},
                            ChangedAgents changed_agents = ChangedAgents::kRefuse);

}  // namespace qubic
