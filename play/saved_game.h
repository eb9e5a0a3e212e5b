#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/history.h"
#include "support/system/files.h"

namespace qubic {

inline constexpr std::string_view kHuman = "human";

// A console game as it is shown, saved and replayed.
struct GameRecord {
  struct Turn {
    Move move;
    double seconds = 0;
  };

  Rules rules;
  Position start;
  std::array<std::string, 2> players;  // By seat: kHuman or an agent spec.
  std::array<std::string, 2> names;
  std::vector<Turn> turns;

  History history(const Game& game) const;
  Player mover_of(std::size_t turn) const { return static_cast<Player>((start.ply() + turn) % 2); }
  bool is_human(Player seat) const { return players[index_of(seat)] == kHuman; }
  std::vector<double> move_times(Player seat) const;

  std::string to_toml(const Game& game) const;

  // Throws InputError naming the file and line.
  static GameRecord load(const Path& path);
};

}  // namespace qubic
