#pragma once

#include "cli/console/prompt.h"
#include "eval/pictures/style.h"
#include "play/coach/puzzle_attempt.h"

namespace qubic {

// One puzzle at the console.
class ConsolePuzzle {
 public:
  enum class End : std::uint8_t { kSolved, kLeft, kQuit };

  ConsolePuzzle(const Game& game, const Puzzle& puzzle, Style& style, Prompt& prompt,
                const Monitor& monitor)
      : game_(game),
        puzzle_(puzzle),
        attempt_(game, puzzle, monitor),
        style_(style),
        prompt_(prompt) {}

  // `news` stands beside the first board.
  End run(const std::string& news);

  // A hint, a wrong move or a look at the solution spoils the first try.
  bool is_first_try_spoilt() const { return is_spoilt_; }

 private:
  std::optional<End> obey(const std::string& line);
  std::optional<End> try_move(Move move);
  void show(const std::string& news) const;

  const Game& game_;
  const Puzzle& puzzle_;
  PuzzleAttempt attempt_;
  Style& style_;
  Prompt& prompt_;
  bool is_spoilt_ = false;
};

}  // namespace qubic
