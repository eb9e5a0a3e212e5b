#include "play/coach/puzzle.h"

#include <fmt/format.h>

#include "engine/rules/notation.h"
#include "support/core/text.h"

namespace qubic {

std::vector<std::string> theme_names() { return {"threats", "defence", "quiet"}; }
std::vector<std::string> difficulty_names() { return {"easy", "medium", "hard"}; }

Difficulty Puzzle::difficulty(const Game& game) const {
  // The longest easy and medium puzzles of each theme. Sequences run longer with more moves to
  // hand.
  using Lengths = std::array<std::array<int, 2>, 3>;
  constexpr Lengths kWithFewMoves{{{2, 4}, {1, 2}, {3, 5}}};
  constexpr Lengths kWithManyMoves{{{2, 4}, {4, 6}, {8, 10}}};
  constexpr int kManyMoves = 40;
  const Lengths& lengths = game.legal_moves({}).size() >= kManyMoves && game.has_forcing_moves()
                               ? kWithManyMoves
                               : kWithFewMoves;
  const auto [easy, medium] = lengths[static_cast<std::size_t>(theme)];
  return length <= easy     ? Difficulty::kEasy
         : length <= medium ? Difficulty::kMedium
                            : Difficulty::kHard;
}

std::string Puzzle::task(const Game& game) const {
  const auto name = [&](Player side) { return letter_of(game, side) == 'x' ? 'X' : 'O'; };
  const Player mover = position.mover();
  const std::string threats = counted(length, "threat");
  if (theme == Theme::kThreats)
    return fmt::format("{} to move and win in {}.", name(mover), threats);
  if (theme == Theme::kQuiet)
    return fmt::format("{} to move and win. Start quietly, with a move that forces no reply.",
                       name(mover));
  return fmt::format("{} is about to win in {}. Find the defence for {}.", name(other(mover)),
                     threats, name(mover));
}

PuzzleAttempt::PuzzleAttempt(const Game& game, Puzzle puzzle, const Monitor& monitor)
    : theme_(puzzle.theme),
      value_(puzzle.value),
      history_(game, puzzle.position),
      solution_(std::move(puzzle.solution)),
      prover_(game, monitor) {}

PuzzleAttempt::Answer PuzzleAttempt::play(Move move) {
  constexpr std::int64_t kNodes = 50'000;
  const Position position = history_.position();
  const bool defends = theme_ == Theme::kDefence;
  const std::optional<Outcome> value =
      move == solution_[0] ? value_ : prover_.value_of(position, move, kNodes);
  if (!value) return {Result::kUnproved};
  if (value < (defends ? Outcome::kDraw : Outcome::kWin)) {
    const Position next = history_.game().play(position, move);
    const std::optional<Move> reply =
        value == Outcome::kLoss ? prover_.solve(next, kNodes, next.mover()).move : std::nullopt;
    return {Result::kWrong, value,
            reply ? prover_.winning_line(next, *reply, kNodes) : std::vector<Move>()};
  }

  if (!defends && move != solution_[0]) {
    std::vector<Move> line = prover_.winning_line(position, move, kNodes);
    if (!ends_the_game(history_.game(), position, line)) return {Result::kUnproved};
    solution_ = std::move(line);
  }
  history_.play(move);
  if (!defends && !history_.is_over()) history_.play(solution_[1]);
  if (defends || history_.is_over()) return {Result::kSolved, value};
  solution_.erase(solution_.begin(), solution_.begin() + 2);
  return {Result::kRight, value};
}

}  // namespace qubic
