#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/rules/history.h"
#include "play/coach/prover.h"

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

  Difficulty difficulty(const Game& game) const;

  // Such as "X to move and win in 2 threats."
  std::string task(const Game& game) const;
};

// Someone's try at a puzzle.
class PuzzleAttempt {
 public:
  enum class Result : std::uint8_t { kRight, kSolved, kWrong, kUnproved };

  struct Answer {
    Result result;
    std::optional<Outcome> value;  // Of the move.
    std::vector<Move> refutation;  // If it loses.
  };

  PuzzleAttempt(const Game& game, Puzzle puzzle, const Monitor& monitor = {});

  const History& history() const { return history_; }

  // Takes every legal move that the solver proves right, and replies to it. Others change nothing.
  Answer play(Move move);

  // From where the attempt stands.
  const std::vector<Move>& solution() const { return solution_; }

 private:
  Theme theme_;
  Outcome value_;
  History history_;
  std::vector<Move> solution_;
  Prover prover_;
};

}  // namespace qubic
