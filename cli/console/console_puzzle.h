#pragma once

#include "cli/console/prompt.h"
#include "cli/console/style.h"
#include "play/coach/puzzle.h"

namespace qubic {

// One puzzle at the console.
class ConsolePuzzle {
 public:
  enum class End : std::uint8_t { kSolved, kSolvedWithHelp, kGivenUp, kQuit };

  ConsolePuzzle(const Game& game, const Puzzle& puzzle, Style& style, Prompt& prompt,
                const Monitor& monitor)
      : game_(game),
        puzzle_(puzzle),
        attempt_(game, puzzle, monitor),
        style_(style),
        prompt_(prompt) {}

  End run();

 private:
  std::optional<End> obey(const std::string& line);
  std::optional<End> try_move(Move move);
  void show(const std::string& news) const;

  const Game& game_;
  const Puzzle& puzzle_;
  PuzzleAttempt attempt_;
  Style& style_;
  Prompt& prompt_;
  bool unaided_ = true;  // No hint, and no wrong move.
};

}  // namespace qubic
