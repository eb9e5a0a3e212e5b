#include "cli/console/advice.h"

#include <fmt/ranges.h>

#include "cli/console/style.h"
#include "engine/notation.h"
#include "eval/agents.h"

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
  const int length = game.rules().line_length;
  std::string listed;
  int others = 0;
  for (int missing = 1; missing < length; ++missing) {
    for (const Bitboard line : game.board().lines()) {
      const Bitboard gaps = line & ~position.of(side);
      if ((line & position.of(other(side))) != 0 || std::popcount(gaps) != missing) continue;
      if (missing > 2) {
        ++others;
        continue;
      }
      const bool urgent = missing == 1 && (gaps & game.board().playable(position.occupied())) != 0;
      listed += fmt::format("  has {}, needs {}{}\n", cells_text(game, line & ~gaps),
                            cells_text(game, gaps), urgent ? "  <- can be completed now" : "");
    }
  }
  if (others > 0) listed += fmt::format("  {} with three or more cells to go\n", others);
  return fmt::format("Open lines of {}:{}{}", marker(letter_of(game, side)),
                     listed.empty() ? " none\n" : "\n", listed);
}

}  // namespace

std::string hint_text(const History& history) {
  const Game& game = history.game();
  const Move move =
      load_agent(game, default_agent_spec(game.rules())).create()->choose(history, {}).move;
  return fmt::format("Hint: {}.", format_move(game, move));
}

std::string threats_text(const Game& game, const Position& position) {
  return open_lines_text(game, position, Player::kFirst) +
         open_lines_text(game, position, Player::kSecond) +
         (game.rules().gravity ? "(5^2 is column 5, second from the bottom.)\n" : "");
}

}  // namespace qubic
