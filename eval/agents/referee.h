#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/agents/agent.h"

namespace qubic {

struct MoveCost {
  double seconds = 0;
  std::int64_t simulations = 0;
};

struct PlayedGame {
  History history;              // The opening's moves, then the agents'.
  std::vector<MoveCost> costs;  // For the agents' moves.
  Outcome first_player_outcome = Outcome::kDraw;
  std::optional<std::string> forfeit;  // What the loser did, if it forfeited.

  std::size_t opening_plies() const { return history.moves().size() - costs.size(); }

  // Who made the move that costs[turn] belongs to.
  Player mover_of(std::size_t turn) const {
    return static_cast<Player>((history.start().ply() + opening_plies() + turn) % 2);
  }
};

struct Seat {
  Agent* agent;
  std::uint64_t seed;
  bool keeps_own_limit = false;
};

// Plays the opening out between the first player's seat and the second's.
PlayedGame play_game(History opening, const std::array<Seat, 2>& seats, const Limits& limits = {});

}  // namespace qubic
