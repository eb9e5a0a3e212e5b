#pragma once

#include <string>
#include <vector>

#include "engine/rules/history.h"
#include "play/coach/prover.h"
#include "play/coach/puzzle.h"

namespace qubic {

// Someone's try at a puzzle. It asks only for moves that it can judge: a first move, and then any
// win by threats that follows.
class PuzzleAttempt {
 public:
  enum class Result : std::uint8_t { kRight, kSolved, kWrong };

  struct Answer {
    Result result;
    std::string text;              // For the person, in whole sentences.
    std::vector<Move> refutation;  // If the move loses.
  };

  PuzzleAttempt(const Game& game, Puzzle puzzle, const Monitor& monitor = {});

  const History& history() const { return history_; }

  // Takes a legal move that does the task, and replies to it. Any other changes nothing.
  Answer play(Move move);

  // From where the attempt stands.
  const std::vector<Move>& solution() const { return solution_; }

 private:
  Answer play_threat(Move move);
  Answer play_quiet_move(Move move);
  Answer reply_along(std::vector<Move> line);
  Answer turn_down(Move move, std::string why, std::int64_t nodes);
  int threats_left() const { return static_cast<int>(solution_.size() / 2); }

  const Game& game_;
  Theme theme_;  // Of what is left to do.
  MoveSet right_moves_;
  History history_;
  std::vector<Move> solution_;
  Prover prover_;
};

}  // namespace qubic
