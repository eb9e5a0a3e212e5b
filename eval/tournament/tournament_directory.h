#pragma once

#include <optional>

#include "eval/tournament/tournament_plan.h"

#include "support/system/files.h"

namespace qubic {

// A tournament's directory, for reading. It needs none of the agents. Everything throws InputError.
class StoredTournament {
 public:
  static bool is_at(const Path& root);
  explicit StoredTournament(const Path& root);

  const Game& game() const { return game_; }
  const TournamentPlan& plan() const { return plan_; }

  // Adds the logged games, and returns how many bytes of the log they take. Their records refer to
  // `game`, which must outlive the standings.
  std::uintmax_t read_games(const Game& game, Standings& standings, const Monitor& monitor) const;

  // Games are numbered from 0.
  GameRecord find_game(std::int64_t number, const Monitor& monitor) const;

  void publish_report(const Standings& standings, const Path& file) const;

 private:
  Path root_;
  TournamentPlan plan_;
  Game game_;
};

// Plays the tournament, or the rest of it, keeping every game as it ends and the results current.
// Throws InputError, with nothing changed, if the directory holds something else or is in use.
// After a stop the standings are not finished.
Standings play_in_directory(const Game& game, const Tournament& tournament, const Path& root,
                            int threads, const Monitor& monitor = {});

}  // namespace qubic
