#include <algorithm>
#include <cmath>

#include "cli/commands.h"
#include "cli/console/board_view.h"
#include "engine/notation.h"
#include "eval/agents.h"
#include "eval/search_agent.h"
#include "support/error.h"
#include "support/json.h"
#include "support/table.h"

namespace qubic {
namespace {

// Every finding about a position, whichever way it is then printed.
struct Findings {
  const Game& game;
  Position position;
  Analysis analysis;
  std::vector<Move> forced_sequence;
};

std::string percent(float share) { return fmt::format("{:.1f}%", 100 * std::max(share, 0.0F)); }

Json chances_json(const std::optional<Chances>& chances) {
  if (!chances) return nullptr;
  return {
      {"win", chances->win}, {"draw", chances->draw}, {"loss", std::max(chances->loss(), 0.0F)}};
}

Json findings_json(const Findings& findings) {
  const auto& [game, position, analysis, forced_sequence] = findings;
  Json moves = Json::array();
  for (const MoveReport& report : analysis.moves) {
    moves.push_back({{"move", format_move(game, report.move)},
                     {"prior", report.prior},
                     {"visits", report.visits},
                     {"chances", chances_json(report.chances)},
                     {"value", format_value(report.proved)}});
  }
  return {{"position", format_position(game, position)},
          {"move", format_move(game, analysis.result.best)},
          {"value", format_value(analysis.result.proved)},
          {"chances", chances_json(analysis.result.chances)},
          {"simulations", analysis.result.simulations},
          {"expected_line", move_names(game, analysis.expected_line)},
          {"forced_sequence", move_names(game, forced_sequence)},
          {"moves", moves}};
}

std::string heat_map(const Findings& findings, const Style& style) {
  std::array<float, kMaxCells> priors{};
  for (const MoveReport& report : findings.analysis.moves)
    priors[findings.game.cell_of(report.move)] += report.prior;
  const float hottest = std::ranges::max(priors);
  const CellText marks = mark_text(History(findings.game, findings.position), style);
  return to_text(draw_board(findings.game, style, [&](int cell) {
    const long rounded = std::min(std::lround(100 * priors[cell]), 99L);
    if (rounded == 0) return marks(cell);
    const std::string text = fmt::format("{:>2} ", rounded);
    if (priors[cell] < hottest / 4) return text;
    return style.paint(text, priors[cell] < 2 * hottest / 3 ? Colour::kYellow : Colour::kRed);
  }));
}

std::string findings_text(const Findings& findings, const Style& style, std::size_t most_moves) {
  const auto& [game, position, analysis, forced_sequence] = findings;
  Table table{{"Move", "Prior", "Visits", "Win", "Draw", "Loss", "Proved"}};
  for (const MoveReport& report :
       std::span(analysis.moves).first(std::min(most_moves, analysis.moves.size()))) {
    const std::optional<Chances>& chances = report.chances;
    table.rows.push_back({format_move(game, report.move), percent(report.prior),
                          std::to_string(report.visits), chances ? percent(chances->win) : "-",
                          chances ? percent(chances->draw) : "-",
                          chances ? percent(chances->loss()) : "-",
                          report.proved ? format_value(report.proved) : ""});
  }
  const SearchResult& result = analysis.result;
  const std::string verdict =
      result.proved ? "a proved " + format_value(result.proved)
                    : fmt::format("win {}, draw {}, loss {}", percent(result.chances.win),
                                  percent(result.chances.draw), percent(result.chances.loss()));
  return fmt::format(
      "The policy before search, in percent:\n{}\n{} to move, after {} simulations: "
      "{}\n\n{}\nExpected line: {}\nForced sequence: {}\n",
      heat_map(findings, style), marker(letter_of(game, position.mover())), result.simulations,
      verdict, table.text(), format_moves(game, analysis.expected_line),
      forced_sequence.empty() ? "none" : format_moves(game, forced_sequence));
}

ExitStatus run_analyze(const Arguments& arguments) {
  const Game game(arguments.rules());
  const Style style = Style::from(arguments);
  const std::size_t most_moves = arguments.integer("top", 1, Move::kCount).value_or(8);
  const Position position = arguments.unfinished_position(game);
  const std::string spec = arguments.text("agent").value_or(
      shipped_model(game.rules()) ? "model" : "rollout:sims=20000");
  const std::unique_ptr<Agent> agent = load_agent(game, spec).create();
  auto* const searcher = dynamic_cast<SearchAgent*>(agent.get());
  if (searcher == nullptr)
    throw InputError("--agent: only model and rollout have a search tree to show");
  searcher->new_game(arguments.seed().value_or(1));

  Findings findings{game, position, searcher->analyze(position)};
  ThreatSearch threats(game);
  if (const auto win = threats.find_shortest_win(position))
    findings.forced_sequence = threats.with_blocks(position, *win);
  Json json = findings_json(findings);
  json["agent"] = spec;
  fmt::print("{}", arguments.json() ? json_line(json)
                                    : fmt::format("Agent: {}\n{}", spec,
                                                  findings_text(findings, style, most_moves)));
  return ExitStatus::kDone;
}

}  // namespace

Command analyze_command() {
  return {"analyze",
          "Show what an agent thinks of a position",
          {},
          {{"agent", "SPEC", "a model or rollout agent (default: the shipped model)"},
           {"top", "N", "how many moves to list (default 8)"},
           kGameFlag,
           kPositionFlag,
           kColorFlag,
           kSeedFlag,
           kJsonFlag},
          run_analyze};
}

}  // namespace qubic
