#include "play/coach/analysis.h"

#include "engine/solver/solver.h"
#include "support/core/error.h"

namespace qubic {
namespace {

void add_proofs(Findings& findings, const EvaluatorFactory& guide, const AnalysisOptions& options) {
  const auto share = [&](std::size_t parts) {
    return Budget{.nodes = options.nodes / 2 / static_cast<std::int64_t>(parts),
                  .monitor = options.monitor};
  };
  Solver solver(findings.game, {.guide = guide});
  const Solution solution = solver.solve(findings.position, share(1));
  Analysis& analysis = findings.analysis;
  if (solution.value) analysis.result.proved = solution.value;
  findings.proved_move = solution.move;
  for (std::size_t rank = 0; rank < analysis.moves.size(); ++rank) {
    MoveReport& report = analysis.moves[rank];
    if (solution.value == Outcome::kLoss || solution.move == report.move)
      report.proved = solution.value;
    if (report.proved || rank >= options.best_moves) continue;
    report.proved = solver.value_of(findings.position, report.move, share(options.best_moves));
    if (report.proved != Outcome::kWin || findings.proved_move) continue;
    analysis.result.proved = Outcome::kWin;
    findings.proved_move = report.move;
  }
}

void glance_at_untried_moves(Findings& findings, SearchAgent& analyst, const Monitor& monitor) {
  for (MoveReport& report : findings.analysis.moves) {
    if (report.chances || report.proved) continue;
    const Position next = findings.game.play(findings.position, report.move);
    SearchResult reply{.proved = findings.game.outcome(next)};
    if (!reply.proved) reply = analyst.analyze(next, monitor, 0).result;
    if (reply.proved) report.proved = -*reply.proved;
    report.chances =
        report.proved ? Chances::certain(*report.proved) : reply.chances.for_opponent();
  }
}

}  // namespace

std::string default_analyst(const AgentRegistry& agents, const Rules& rules) {
  return agents.ships_model_for(rules) ? "model" : "rollout:sims=20000";
}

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
  add_proofs(findings, agent.guide, options);
  if (options.values_every_move) glance_at_untried_moves(findings, *analyst, options.monitor);
  options.monitor.throw_if_stopped();
  return findings;
}

}  // namespace qubic
