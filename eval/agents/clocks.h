#pragma once

#include <array>

#include "engine/rules/history.h"

namespace qubic {

// Seconds left, and gained with each move, for each seat.
struct Clocks {
  static constexpr double kGraceSeconds = 0.1;  // For the operating system's delays.

  std::array<double, 2> left{};
  std::array<double, 2> increment{};

  // What the side to move should spend on this move.
  double share_for_move(const History& history) const;

  // Takes a move's time off the mover's clock. Throws Forfeit if there was not that much.
  void charge(Player mover, double seconds);

  bool operator==(const Clocks&) const = default;
};

}  // namespace qubic
