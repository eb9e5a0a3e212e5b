#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/history.h"

namespace qubic {

// In place of an agent's spec.
inline constexpr std::string_view kHuman = "human";

struct MoveCost {
  double seconds = 0;
  std::int64_t simulations = 0;
  double overrun = 0;  // The seconds by which it was clearly over its time for a move.
};

// A game between people or agents, finished or not: in a tournament, at the console or in a file.
// A ply is an index into the history's moves.
struct GameRecord {
  struct Participant {
    std::string spec;
    std::string name;
  };

  struct Forfeiture {
    Player loser;
    std::string reason;
    std::string detail;
  };

  History history;              // The opening's moves, then the players'.
  std::vector<MoveCost> costs;  // For the players' moves.
  std::optional<Forfeiture> forfeit;
  std::array<Participant, 2> players;  // By seat.

  const Game& game() const { return history.game(); }
  const std::string& name(Player seat) const { return players[index_of(seat)].name; }
  bool is_human(Player seat) const { return players[index_of(seat)].spec == kHuman; }

  bool is_over() const { return forfeit || history.is_over(); }
  std::optional<Outcome> outcome_for(Player seat) const;

  std::size_t plies() const { return history.moves().size(); }
  std::size_t opening_plies() const { return plies() - costs.size(); }
  Player mover_of(std::size_t ply) const;
  MoveCost cost_of(std::size_t ply) const;  // The opening's moves are free.
  std::vector<double> move_times(Player seat) const;

  void add(Move move, MoveCost cost);

  // The game as it stood after this many plies.
  GameRecord first_plies(std::size_t count) const;
};

}  // namespace qubic
