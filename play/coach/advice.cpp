#include "play/coach/advice.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/notation/notation.h"
#include "engine/solver/solver.h"
#include "eval/agents/referee.h"

namespace qubic {

Hint find_hint(const History& history, const AgentRegistry& agents, const Monitor& monitor) {
  const Game& game = history.game();
  const Budget budget{.nodes = nodes_for_board(game, 30'000),
                      .monitor = monitor};  // Under a second.
  const AgentFactory adviser = agents.load(game, "model");
  Hint hint{ask_for_move(*adviser.create(), history, {.monitor = monitor}).move};
  Solver solver(game, {.guide = adviser.guide});
  hint.value = solver.value_of(history.position(), hint.move, budget);
  if (hint.value != Outcome::kWin) {
    const Solution best = solver.solve(history.position(), budget);
    if (best.move && best.value != hint.value) hint.move = *best.move;
    hint.value = best.value;
  }
  monitor.throw_if_stopped();
  return hint;
}

std::vector<OpenLine> open_lines(const Game& game, const Position& position, Player side) {
  const Bitboard playable = game.board().playable(position.occupied());
  std::vector<OpenLine> lines;
  for (const Bitboard line : game.board().lines()) {
    const Bitboard held = line & position.of(side);
    const Bitboard gaps = line & ~held;
    if (held != 0 && (line & position.of(other(side))) == 0)
      lines.push_back({held, gaps, !has_several(gaps) && (gaps & playable) != 0});
  }
  std::ranges::stable_sort(lines, {}, [](const OpenLine& line) { return count_of(line.gaps); });
  return lines;
}

std::string rule_of(const Game& game) {
  const Rules& rules = game.rules();
  return fmt::format("Whoever completes a line of {}{} {}.{}", rules.line_length,
                     rules.wild ? " of either mark" : "", rules.misere ? "loses" : "wins",
                     rules.wrap ? " Lines go on across the edges." : "");
}

std::string turn_rule_of(const Game& game) {
  const std::string_view mark = game.rules().wild ? "either an X or an O" : "their own mark";
  if (is_drawn_on_lines(game) && !game.rules().wild)
    return "Two players take turns to put a stone of their own on any free crossing.";
  if (!game.rules().gravity)
    return fmt::format("Two players take turns to put {} on any empty cell.", mark);
  return fmt::format("Two players take turns to drop {} into a column, where it falls to the {}.",
                     mark, game.board().layers() > 1 ? "lowest free layer" : "lowest free cell");
}

std::string title_of(const Game& game, Player side) {
  if (game.rules().wild) return fmt::format("Player {}", index_of(side) + 1);
  if (is_drawn_on_lines(game)) return side == Player::kFirst ? "Black" : "White";
  return letter_of(game, side) == 'x' ? "X" : "O";
}

std::string_view direction_of(const Game& game, Bitboard line) {
  const auto [cubes, layers, rows, columns] = game.board().step_along(line);
  if (cubes != 0)
    return game.board().slant_of(line) == 1 ? "through the same cell of each cube"
                                            : "from cube to cube on a diagonal";
  if (layers == 0 && rows == 0) return "along a row";
  if (layers == 0 && columns == 0) return "down a column";
  if (layers == 0) return game.board().layers() > 1 ? "diagonally within a layer" : "diagonally";
  if (rows == 0 && columns == 0) return "straight up through the layers";
  if (rows == 0) return "up through the layers along a row";
  if (columns == 0) return "up through the layers along a column";
  return "up through the layers on a diagonal";
}

}  // namespace qubic
