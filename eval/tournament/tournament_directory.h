#pragma once

#include <optional>

#include "eval/tournament/tournament.h"
#include "support/formats/json.h"
#include "support/system/files.h"

namespace qubic {

// A tournament's directory, for reading. It needs none of the agents. Everything throws InputError.
class StoredTournament {
 public:
  static bool is_at(const Path& root);
  explicit StoredTournament(const Path& root);

  const Game& game() const { return game_; }
  const Json& plan() const { return plan_; }

  Standings empty_standings() const;

  // Adds the logged games, and returns how many bytes of the log they take.
  std::uintmax_t read_games(Standings& standings) const;

  // Games are numbered from 0.
  PlayedGame find_game(std::int64_t number) const;

  void publish_report(const Standings& standings, const Path& file) const;

 private:
  Path root_;
  Json plan_;
  Game game_;
};

// Plays the tournament, or the rest of it, keeping every game as it ends and the results current.
// Throws InputError, with nothing changed, if the directory holds something else or is in use.
Standings play_in_directory(const Game& game, const Tournament& tournament, const Path& root,
                            int threads);

}  // namespace qubic
