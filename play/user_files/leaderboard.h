#pragma once

#include <string>
#include <vector>

#include "eval/agents/game_record.h"
#include "play/session/session.h"
#include "support/documents/json.h"
#include "support/system/files.h"

namespace qubic {

struct LeaderboardEntry {
  std::string player;
  std::string game;
  std::string opponent;
  double score = 0;
  int turns = 0;
  double seconds = 0;
  std::string date;

  // Dated today.
  static LeaderboardEntry for_win(const GameRecord& record, const RankedWin& win);

  Json to_json() const;
};

// $XDG_DATA_HOME/qubic, or ~/.local/share/qubic. Throws InputError if neither variable is set.
Path user_data_directory();

// The best score for each player, game and opponent. A damaged file gives an InputError and is
// never overwritten.
class Leaderboard {
 public:
  explicit Leaderboard(Path directory) : directory_(std::move(directory)) {}

  // By game and opponent, best first.
  std::vector<LeaderboardEntry> entries() const;

  // Returns whether this is the player's new best. Several processes may call it at once.
  bool record(const LeaderboardEntry& entry) const;

 private:
  Path file() const { return directory_ / "leaderboard.json"; }

  Path directory_;
};

}  // namespace qubic
