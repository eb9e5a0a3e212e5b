#pragma once

#include <array>

#include "engine/rules/history.h"

namespace qubic {

// Seconds left, and gained with each move, for each seat.
struct Clocks {
  static constexpr double kGraceSeconds = 0.1;  // For the operating system's delays.

  std::array<double, 2> left{};
  std::array<double, 2> increment{};

  // If `period_moves` is not 0, a side gains `period_seconds` whenever it has made that many moves.
  int period_moves = 0;
  double period_seconds = 0;
  std::array<int, 2> moves_made{};

  int moves_to_go(Player mover) const {
    return period_moves - moves_made[index_of(mover)] % period_moves;
  }

  // What the side to move should spend on this move.
  double share_for_move(const History& history) const;

  // Takes a move's time off the mover's clock. Throws Forfeit if there was not that much.
  void charge(Player mover, double seconds, double margin = kGraceSeconds);

  bool operator==(const Clocks&) const = default;
};

}  // namespace qubic
