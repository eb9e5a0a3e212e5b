#include "eval/solving/solving.h"

#include <fmt/ranges.h>

#include "engine/certificate/certify.h"
#include "engine/notation/notation.h"
#include "eval/agents/threat_agent.h"
#include "eval/solving/proof_checkpoint.h"

namespace qubic {
namespace {

constexpr double kDefaultSeconds = 60;

Budget budget_for(const SolveOrder& order) {
  return {.nodes = order.nodes.value_or(Budget::kUnlimited),
          .seconds = order.nodes ? order.seconds : order.seconds.value_or(kDefaultSeconds),
          .monitor = order.monitor};
}

// A solver that shows how its proof is going, and keeps any checkpoint.
class WatchedSolver {
 public:
  WatchedSolver(const Game& game, const Position& position, const SolveOrder& order)
      : game_(game),
        position_(position),
        solver_(game, order.solver.telling([this](std::int64_t nodes) { advance(nodes); })),
        meter_(std::in_place, order.monitor, "solving", "nodes") {
    if (!order.checkpoint) return;
    checkpoint_.emplace(game, solver_.table(), *order.checkpoint, order.monitor);
    if (checkpoint_->earlier_nodes() > 0) {
      order.monitor.note(fmt::format("going on from the {} in {}",
                                     counted(checkpoint_->earlier_nodes(), "node"),
                                     order.checkpoint->string()));
    }
  }

  Solver& solver() { return solver_; }
  ProofProgress progress() { return ProofProgress::of(game_, solver_.table(), position_); }
  void stop_showing() { meter_.reset(); }
  // Returns why it could not.
  std::optional<std::string> save() {
    try {
      if (checkpoint_) checkpoint_->save(solver_.nodes());
      return std::nullopt;
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  }

 private:
  void advance(std::int64_t nodes) {
    if (meter_ && since_surveyed_.seconds() > 1) {
      standing_ = describe(progress());
      since_surveyed_ = {};
    }
    if (meter_) meter_->advance(nodes, standing_);
    if (checkpoint_) checkpoint_->save_if_due(solver_.nodes());
  }

  const Game& game_;
  Position position_;
  Solver solver_;
  std::optional<ProgressMeter> meter_;
  std::optional<ProofCheckpoint> checkpoint_;
  std::string standing_;
  Stopwatch since_surveyed_;
};

CertificateOutcome certify_answer(const Game& game, const SolveReport& report, Solver& solver,
                                  const Path& file, const Monitor& in_time) {
  const std::optional<Outcome> value = report.solution.value;
  if (game.outcome(report.position)) return CertificateOutcome::none(file, "the game is over");
  if (!value) return CertificateOutcome::none(file, "nothing was proved");
  if (value == Outcome::kDraw) return CertificateOutcome::none(file, "a draw has none");
  const Player mover = report.position.mover();
  const Player winner = value == Outcome::kWin ? mover : other(mover);
  ProgressMeter meter(in_time, "certifying", "positions");
  const Strategy strategy = [&](const Position& won) {
    meter.advance();
    const Solution solution = solver.solve(won, {.monitor = in_time}, winner);
    in_time.throw_if_stopped();
    return *solution.move;
  };
  return write_certificate(
      file, [&] { return certify(game, report.position, winner, strategy, in_time); });
}

}  // namespace

std::string describe(const ProofProgress& progress) {
  std::vector<std::string> shares;
  for (const auto& [value, share] : {std::pair{Outcome::kWin, progress.win},
                                     {Outcome::kDraw, progress.draw},
                                     {Outcome::kLoss, progress.loss}}) {
    if (value != progress.ruled_out)
      shares.push_back(fmt::format("{} {}%", format_value(value), static_cast<int>(100 * share)));
  }
  return fmt::format("{}proof of a {}",
                     progress.ruled_out ? format_value(progress.ruled_out) + " ruled out; " : "",
                     fmt::join(shares, ", "));
}

SolveReport solve_position(const Game& game, const Position& position, const SolveOrder& order) {
  const Monitor& monitor = order.monitor;
  const bool over = game.outcome(position).has_value();
  const Stopwatch watch;
  const Monitor in_time = monitor.also_stopping_after(order.seconds);
  const Budget budget = budget_for(order);
  WatchedSolver watched(game, position, order);
  Solver& solver = watched.solver();

  SolveReport report{position, solver.solve(position, budget)};
  const std::optional<Outcome> value = report.solution.value;
  if (value == Outcome::kLoss && !over) {
    ThreatSearch threats(game);
    threats.hurry_after(budget.deadline(watch));
    report.solution.move = choose_by_threats(game, threats, position, 0);
  }
  if (order.all_moves && !over) {
    report.move_values =
        solver.move_values(position, budget.part(Budget::kUnlimited, solver.nodes(), watch));
  }
  report.checkpoint_failure = watched.save();
  if (order.checkpoint && monitor.should_stop()) {
    monitor.note(report.checkpoint_failure.value_or(fmt::format(
        "saved in {}; the same command goes on from there", order.checkpoint->string())));
  }
  monitor.throw_if_stopped();
  if (!value) report.progress = watched.progress();
  report.nodes = solver.nodes();
  report.seconds = watch.seconds();

  if (order.certificate) {
    watched.stop_showing();
    report.certificate =
        certify_answer(game, report, solver, *order.certificate,
                       order.seconds ? in_time : monitor.also_stopping_after(kDefaultSeconds));
  }
  return report;
}

}  // namespace qubic
