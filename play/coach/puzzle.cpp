#include "play/coach/puzzle.h"

#include <fmt/format.h>

#include "play/coach/advice.h"
#include "support/core/text.h"

namespace qubic {

std::vector<std::string> theme_names() { return {"threats", "defence", "quiet"}; }
std::vector<std::string> difficulty_names() { return {"easy", "medium", "hard"}; }

Difficulty Puzzle::difficulty(const Game& game) const {
  // The longest easy and medium puzzles of each theme. Sequences run longer with more moves to
  // hand.
  using Lengths = std::array<std::array<int, 2>, 3>;
  constexpr Lengths kWithFewMoves{{{2, 4}, {1, 2}, {3, 5}}};
  constexpr Lengths kWithManyMoves{{{2, 4}, {2, 4}, {8, 10}}};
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
  const auto name = [&](Player side) { return title_of(game, side); };
  const Player mover = position.mover();
  const std::string threats = counted(length, "threat");
  if (theme == Theme::kThreats)
    return fmt::format("{} to move and win in {}.", name(mover), threats);
  if (!game.has_forcing_moves()) return fmt::format("{} to move and win.", name(mover));
  if (theme == Theme::kQuiet)
    return fmt::format("{} to move and win. Start quietly, with a move that forces no reply.",
                       name(mover));
  return fmt::format("{} is about to win in {}. Find the defence for {}.", name(other(mover)),
                     threats, name(mover));
}

}  // namespace qubic
