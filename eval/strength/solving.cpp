#include "eval/strength/solving.h"

#include "engine/certificate/certify.h"
#include "eval/agents/threat_agent.h"

namespace qubic {

SolveReport solve_position(const Game& game, const Position& position, const SolveOrder& order) {
  const Monitor& monitor = order.budget.monitor;
  const bool over = game.outcome(position).has_value();
  const Stopwatch watch;
  const Monitor in_time = monitor.also_stopping_after(order.certificate_seconds);
  ProgressMeter progress(monitor, "solving", "nodes");
  Solver solver(game, order.table_bytes, [&](std::int64_t nodes) { progress.advance(nodes); });

  SolveReport report{position, solver.solve(position, order.budget)};
  const std::optional<Outcome> value = report.solution.value;
  if (value == Outcome::kLoss && !over) {
    ThreatSearch threats(game);
    threats.hurry_after(order.budget.deadline(watch));
    report.solution.move = choose_by_threats(game, threats, position, 0);
  }
  if (order.all_moves && !over) {
    report.move_values =
        solver.move_values(position, order.budget.part(Budget::kUnlimited, solver.nodes(), watch));
  }
  monitor.throw_if_stopped();
  report.nodes = solver.nodes();
  report.seconds = watch.seconds();

  if (order.certificate && !over && value.value_or(Outcome::kDraw) != Outcome::kDraw) {
    const Player winner = value == Outcome::kWin ? position.mover() : other(position.mover());
    const Strategy strategy = [&](const Position& won) {
      const Solution solution = solver.solve(won, {.monitor = in_time}, winner);
      in_time.throw_if_stopped();
      return *solution.move;
    };
    report.certificate_timed_out = !finishes_in_time(
        monitor, [&] { report.certificate = certify(game, position, winner, strategy, in_time); });
  }
  return report;
}

}  // namespace qubic
