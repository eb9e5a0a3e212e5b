#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/rules/game.h"

namespace qubic {

enum class Theme : std::uint8_t {
  kThreats,  // Win by continuous threats.
  kDefence,  // The opponent threatens to do so. Find a move that does not lose.
  kQuiet,    // Win with a first move that threatens no line.
};

enum class Difficulty : std::uint8_t { kEasy, kMedium, kHard };

// In the order of their types.
std::vector<std::string> theme_names();
std::vector<std::string> difficulty_names();

struct Puzzle {
  Theme theme;
  Position position;
  Outcome value;               // Which the solution is proved to reach.
  std::vector<Move> solution;  // With the best resistance. A defence is one move.

  // The winner's moves before the one that completes a line; for a defence, the opponent's.
  int length;

  MoveSet right_moves;  // The first moves that do the task. Every other is proved not to.

  Difficulty difficulty(const Game& game) const;

  // Such as "X to move and win in 2 threats."
  std::string task(const Game& game) const;
};

}  // namespace qubic
