#include "play/advice.h"

#include <fmt/ranges.h>
#include <algorithm>

#include "cli/console/style.h"
#include "engine/rules/notation.h"
#include "engine/solver/solver.h"
#include "eval/agents/registry.h"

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

// Under wild, `side` is a mark and not a player.
std::string open_lines_text(const Game& game, const Position& position, Player side) {
  constexpr std::size_t kMostListed = 7;
  std::vector<Bitboard> lines;
  for (const Bitboard line : game.board().lines()) {
    if ((line & position.of(side)) != 0 && (line & position.of(other(side))) == 0)
      lines.push_back(line);
  }
  std::ranges::stable_sort(lines, {},
                           [&](Bitboard line) { return std::popcount(line & ~position.of(side)); });

  std::string text = fmt::format("Open lines of {}{}:{}\n", marker(letter_of(game, side)),
                                 game.rules().wild ? " marks, for either player" : "",
                                 lines.empty() ? " none" : "");
  for (const Bitboard line : std::span(lines).first(std::min(kMostListed, lines.size()))) {
    const Bitboard gaps = line & ~position.of(side);
    const bool urgent =
        !has_several(gaps) && (gaps & game.board().playable(position.occupied())) != 0;
    text += fmt::format("  has {}, needs {}{}\n", cells_text(game, line & ~gaps),
                        cells_text(game, gaps),
                        !urgent               ? ""
                        : game.rules().misere ? "  <- completing it loses"
                                              : "  <- can be completed now");
  }
  if (lines.size() > kMostListed)
    text += fmt::format("  and {} more, no nearer to complete\n", lines.size() - kMostListed);
  return text;
}

}  // namespace

std::string hint_text(const History& history) {
  constexpr std::int64_t kNodes = 30'000;  // Under a second.
  const Game& game = history.game();
  const Position& position = history.position();
  Move move = load_agent(game, default_agent_spec(game.rules())).create()->choose(history, {}).move;
  Solver solver(game);
  std::optional<Outcome> value = solver.value_of(position, move, Budget{kNodes});
  if (value != Outcome::kWin) {
    const Solution best = solver.solve(position, Budget{kNodes});
    if (best.move && best.value != value) move = *best.move;
    value = best.value;
  }
  return fmt::format("Hint: {}.{}", format_move(game, move),
                     value ? fmt::format(" With best play this position is a proved {} for you.",
                                         format_value(value))
                           : "");
}

std::string threats_text(const Game& game, const Position& position) {
  return open_lines_text(game, position, Player::kFirst) +
         open_lines_text(game, position, Player::kSecond) +
         (game.rules().gravity ? "(5^2 is column 5, second from the bottom.)\n" : "");
}

}  // namespace qubic
