#include "cli/console/advice_view.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/console/style.h"
#include "engine/rules/notation.h"

namespace qubic {
namespace {

std::string cells_text(const Game& game, Bitboard cells) {
  std::vector<std::string> names;
  for (const int cell : BitsOf{cells}) {
    const Board& board = game.board();
    names.push_back(game.rules().gravity
                        ? fmt::format("{}^{}", board.stack(cell) + 1, board.level(cell) + 1)
                        : format_cell(game, cell));
  }
  return fmt::format("{}", fmt::join(names, " "));
}

std::string open_lines_text(const Game& game, const Position& position, Player side) {
  constexpr std::size_t kMostListed = 7;
  const std::vector<OpenLine> lines = open_lines(game, position, side);
  std::string text = fmt::format("Open lines of {}{}:{}\n", marker(letter_of(game, side)),
                                 game.rules().wild ? " marks, for either player" : "",
                                 lines.empty() ? " none" : "");
  const char* const urgent =
      game.rules().misere ? "  <- completing it loses" : "  <- can be completed now";
  for (const OpenLine& line : std::span(lines).first(std::min(kMostListed, lines.size()))) {
    text += fmt::format("  has {}, needs {}{}\n", cells_text(game, line.held),
                        cells_text(game, line.gaps), line.can_be_completed_now ? urgent : "");
  }
  if (lines.size() > kMostListed)
    text += fmt::format("  and {} more, no nearer to complete\n", lines.size() - kMostListed);
  return text;
}

}  // namespace

std::string hint_text(const Game& game, const Hint& hint) {
  std::string text = fmt::format("Hint: {}.", format_move(game, hint.move));
  if (!hint.value) return text;
  return fmt::format("{} With best play this position is a proved {} for you.", text,
                     format_value(hint.value));
}

std::string threats_text(const Game& game, const Position& position) {
  return open_lines_text(game, position, Player::kFirst) +
         open_lines_text(game, position, Player::kSecond) +
         (game.rules().gravity ? "(5^2 is column 5, second from the bottom.)\n" : "");
}

}  // namespace qubic
