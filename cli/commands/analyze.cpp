#include <algorithm>
#include <cmath>

#include "cli/commands/commands.h"
#include "cli/console/board_view.h"
#include "engine/rules/notation.h"
#include "engine/solver/solver.h"
#include "eval/agents/registry.h"
#include "eval/agents/search_agent.h"
#include "eval/statistics/statistics.h"
#include "support/core/error.h"
#include "support/formats/json.h"
#include "support/present/table.h"

namespace qubic {
namespace {

// Every finding about a position, whichever way it is then printed.
struct Findings {
  const Game& game;
  Position position;
  Analysis analysis;
  std::vector<Move> forced_sequence;
  std::optional<Move> proved_move;
};

Json chances_json(const std::optional<Chances>& chances) {
  if (!chances) return nullptr;
  return {
      {"win", chances->win}, {"draw", chances->draw}, {"loss", std::max(chances->loss(), 0.0F)}};
}

Json findings_json(const Findings& findings) {
  const auto& [game, position, analysis, forced_sequence, proved_move] = findings;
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
          {"proved_move", proved_move ? Json(format_move(game, *proved_move)) : Json()},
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
    const long rounded = std::lround(100 * priors[cell]);
    if (rounded == 0) return marks(cell);
    std::string text = fmt::format("{:<3}", fmt::format("{:>2}", rounded));
    if (priors[cell] < hottest / 4) return text;
    return style.paint(text, priors[cell] < 2 * hottest / 3 ? Colour::kYellow : Colour::kRed);
  }));
}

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

// Half the nodes are for the position, and half for the moves that are shown.
void add_proofs(Findings& findings, std::int64_t nodes, std::size_t shown_moves) {
  Solver solver(findings.game);
  const Solution solution = solver.solve(findings.position, Budget{nodes / 2});
  Analysis& analysis = findings.analysis;
  if (solution.value) analysis.result.proved = solution.value;
  findings.proved_move = solution.move;
  for (std::size_t rank = 0; rank < analysis.moves.size(); ++rank) {
    MoveReport& report = analysis.moves[rank];
    if (solution.value == Outcome::kLoss || solution.move == report.move)
      report.proved = solution.value;
    if (report.proved || rank >= shown_moves) continue;
    report.proved = solver.value_of(findings.position, report.move,
                                    Budget{nodes / 2 / static_cast<std::int64_t>(shown_moves)});
    if (report.proved != Outcome::kWin || findings.proved_move) continue;
    analysis.result.proved = Outcome::kWin;
    findings.proved_move = report.move;
  }
}

ExitStatus run_analyze(const Arguments& arguments) {
  const Game game(arguments.rules());
  const Style style = Style::from(arguments);
  const std::size_t most_moves = arguments.integer("top", 1, Move::kCount).value_or(8);
  const std::int64_t nodes = arguments.integer("nodes", 0, Budget::kUnlimited).value_or(200'000);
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
  add_proofs(findings, nodes, most_moves);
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
           {"nodes", "N", "the solver's budget (default 200000)"},
           kGameFlag,
           kPositionFlag,
           kColorFlag,
           kSeedFlag,
           kJsonFlag},
          run_analyze};
}

}  // namespace qubic
