#include "cli/console/analysis_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console/board_view.h"
#include "engine/rules/notation.h"
#include "eval/statistics/statistics.h"
#include "support/present/table.h"

namespace qubic {
namespace {

std::string heat_map(const Findings& findings, const Style& style) {
  std::array<float, kMaxCells> priors{};
  for (const MoveReport& report : findings.analysis.moves)
    priors[findings.game.cell_of(report.move)] += report.prior;
  const float hottest = std::ranges::max(priors);
  const CellText marks = mark_text(History(findings.game, findings.position), style);
  return to_text(draw_board(findings.game, style, [&](int cell) {
    const long rounded = std::lround(100 * priors[cell]);
    if (rounded == 0) return marks(cell);
    std::string text = fmt::format("{:<3}", fmt::format("{:>2}", rounded));
    if (priors[cell] < hottest / 4) return text;
    return style.paint(text, priors[cell] < 2 * hottest / 3 ? Colour::kYellow : Colour::kRed);
  }));
}

}  // namespace

std::string findings_text(const Findings& findings, const Style& style, std::size_t most_moves) {
  const auto& [game, position, analysis, forced_sequence, proved_move] = findings;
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
  const SearchResult& result = analysis.result;
  const std::string verdict =
      result.proved
          ? "a proved " + format_value(result.proved) +
                (proved_move ? ", with " + format_move(game, *proved_move) : "")
          : fmt::format("win {}, draw {}, loss {}", format_percent(result.chances.win),
                        format_percent(result.chances.draw), format_percent(result.chances.loss()));
  return fmt::format(
      "{}Above: the policy before search, in percent.\n\n{} to move: {}\n"
      "The agent plays {}, after {} simulations.\n\n{}\nExpected line: {}\nForced sequence: {}\n",
      heat_map(findings, style), marker(letter_of(game, position.mover())), verdict,
      format_move(game, result.best), result.simulations, table.text(),
      format_moves(game, analysis.expected_line),
      forced_sequence.empty() ? "none" : format_moves(game, forced_sequence));
}

}  // namespace qubic
