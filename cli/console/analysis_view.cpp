#include "cli/console/analysis_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/notation/notation.h"
#include "eval/pictures/board_view.h"
#include "eval/statistics/statistics.h"
#include "support/core/text.h"
#include "support/present/table.h"

namespace qubic {
namespace {

Picture heat_map(const Findings& findings, const Style& style) {
  std::array<float, kMaxCells> priors{};
  for (const MoveReport& report : findings.analysis.moves)
    priors[findings.game.cell_of(report.move)] += report.prior;
  const float hottest = std::ranges::max(priors);
  const CellText marks = mark_text(History(findings.game, findings.position), style);
  return draw_board(findings.game, style, [&](int cell) {
    const long rounded = std::lround(100 * priors[cell]);
    if (rounded == 0) return marks(cell);
    std::string text = fmt::format("{:<3}", fmt::format("{:>2}", rounded));
    if (priors[cell] < hottest / 4) return text;
    return style.paint(text, priors[cell] < 2 * hottest / 3 ? Colour::kYellow : Colour::kRed);
  });
}

Picture table_of_moves(const Findings& findings, std::size_t most_moves) {
  const Game& game = findings.game;
  const Analysis& analysis = findings.analysis;
  Table table{{"Move", "Prior", "Visits", "Win", "Draw", "Loss", "Proved"}};
  for (const MoveReport& report :
       std::span(analysis.moves).first(std::min(most_moves, analysis.moves.size()))) {
    const std::optional<Chances>& chances = report.chances;
    table.rows.push_back({format_move(game, report.move), format_percent(report.prior),
                          std::to_string(report.visits),
                          chances ? format_percent(chances->win) : "-",
                          chances ? format_percent(chances->draw) : "-",
                          chances ? format_percent(chances->loss()) : "-",
                          report.proved ? format_value(report.proved) : ""});
  }
  return picture_of(table.text());
}

}  // namespace

std::string findings_text(const Findings& findings, const std::string& agent, const Style& style,
                          std::optional<std::size_t> most_moves) {
  constexpr std::size_t kScreenRows = 23;
  constexpr std::size_t kFewestMoves = 3;
  const auto& [game, position, analysis, forced_sequence, proved_move] = findings;
  const SearchResult& result = analysis.result;
  const std::string verdict =
      result.proved
          ? "a proved " + format_value(result.proved) +
                (proved_move ? ", with " + format_move(game, *proved_move) : "")
          : fmt::format("win {}, draw {}, loss {}", format_percent(result.chances.win),
                        format_percent(result.chances.draw), format_percent(result.chances.loss()));
  const std::string above =
      paragraph(fmt::format("The policy of {} before search, in percent:", shortened(agent, 40)));
  std::string below = fmt::format(
      "{} to move: {}\nThe agent plays {}, after {}.\n", marker(letter_of(game, position.mover())),
      verdict, format_move(game, result.best), counted(result.simulations, "simulation"));
  below += forced_sequence.empty()
               ? paragraph("Expected line: " + line_text(game, analysis.expected_line))
               : paragraph("Forced sequence: " + line_text(game, forced_sequence));

  const Picture board = heat_map(findings, style.with(Layout::kSideBySide));
  for (std::size_t moves = most_moves.value_or(AnalysisOptions().best_moves);; --moves) {
    const Picture table = table_of_moves(findings, moves);
    std::string screen = above +
                         (fits_beside(board, table) ? to_text(arranged({board, table}))
                                                    : to_text(board) + to_text(table)) +
                         below;
    if (most_moves || moves == kFewestMoves ||
        std::cmp_less_equal(std::ranges::count(screen, '\n'), kScreenRows))
      return screen;
  }
}

}  // namespace qubic
