#include "play/coach/analysis.h"

#include <algorithm>
#include "play/coach/proved_openings.h"
#include "support/core/error.h"

namespace qubic {
namespace {

void add_proved_openings(Findings& findings) {
  const Solution known = proved_opening(findings.game, findings.position);
  if (known.value) findings.analysis.result.proved = known.value;
  for (MoveReport& report : findings.analysis.moves) {
    const Position next = findings.game.play(findings.position, report.move);
    if (const auto value = proved_opening(findings.game, next).value) report.proved = -*value;
  }
}

void add_proofs(Findings& findings, const AnalysisOptions& options) {
  const auto budget = [&](std::int64_t nodes) {
    return Budget{.nodes = nodes, .monitor = options.monitor};
  };
  const std::int64_t nodes_a_move =
      options.nodes / 2 / static_cast<std::int64_t>(options.best_moves);
  Analysis& analysis = findings.analysis;
  const auto is_proved = [](const MoveReport& report) { return report.proved.has_value(); };
  if (findings.position.ply() < 2 && std::ranges::all_of(analysis.moves, is_proved)) return;

  Solver solver(findings.game, options.solver);
  const Solution solution = solver.solve(findings.position, budget(options.nodes / 2));
  if (solution.value) analysis.result.proved = solution.value;
  findings.proved_move = solution.move;
  for (std::size_t rank = 0; rank < analysis.moves.size(); ++rank) {
    MoveReport& report = analysis.moves[rank];
    if (solution.value == Outcome::kLoss || solution.move == report.move)
      report.proved = solution.value;
    if (!report.proved && rank < options.best_moves)
      report.proved = solver.value_of(findings.position, report.move, budget(nodes_a_move));
  }
  if (!options.values_every_move || std::ranges::all_of(analysis.moves, is_proved)) return;
  const auto values = solver.move_values(findings.position, budget(options.nodes - solver.nodes()));
  for (MoveReport& report : analysis.moves) {
    if (!report.proved) report.proved = values[report.move];
  }
}

// A proof replaces an estimate, and the moves' proofs may settle the position.
void let_proofs_prevail(Findings& findings) {
  auto& [result, moves, line] = findings.analysis;
  const MoveReport* best = nullptr;
  bool is_each_proved = true;
  for (MoveReport& report : moves) {
    is_each_proved = is_each_proved && report.proved;
    if (!report.proved) continue;
    report.chances = Chances::certain(*report.proved);
    if (best == nullptr || report.proved > best->proved) best = &report;
  }
  if (best != nullptr && (is_each_proved || best->proved == Outcome::kWin)) {
    result.proved = best->proved;
    if (!findings.proved_move && best->proved != Outcome::kLoss) findings.proved_move = best->move;
  }
  if (result.proved) result.chances = Chances::certain(*result.proved);
}

void glance_at_untried_moves(Findings& findings, SearchAgent& analyst, const Monitor& monitor) {
  for (MoveReport& report : findings.analysis.moves) {
    if (report.chances || report.proved) continue;
    const Position next = findings.game.play(findings.position, report.move);
    SearchResult reply{.proved = findings.game.outcome(next)};
    if (!reply.proved) reply = analyst.analyze(next, monitor, 0).result;
    if (reply.proved) report.proved = -*reply.proved;
    report.chances = reply.chances.for_opponent();
  }
}

}  // namespace

std::unique_ptr<SearchAgent> create_analyst(const AgentFactory& agent, std::uint64_t seed) {
  std::unique_ptr<Agent> player = agent.create();
  if (dynamic_cast<SearchAgent*>(player.get()) == nullptr)
    throw InputError("only model and rollout have a search tree to show");
  player->new_game(seed);
  return std::unique_ptr<SearchAgent>(static_cast<SearchAgent*>(player.release()));
}

Findings analyze(const Game& game, const AgentFactory& agent, const Position& position,
                 const AnalysisOptions& options) {
  const std::unique_ptr<SearchAgent> analyst = create_analyst(agent, options.seed);
  Findings findings{game, position,
                    analyst->analyze(position, options.monitor, options.simulations)};
  ThreatSearch threats(game);
  threats.hurry_after({.monitor = options.monitor});
  if (const auto win = threats.find_shortest_win(position))
    findings.forced_sequence = threats.with_blocks(position, *win);
  add_proved_openings(findings);
  add_proofs(findings, options);
  if (options.values_every_move) glance_at_untried_moves(findings, *analyst, options.monitor);
  options.monitor.throw_if_stopped();
  let_proofs_prevail(findings);
  return findings;
}

}  // namespace qubic
