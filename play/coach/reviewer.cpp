#include "play/coach/reviewer.h"

#include <fmt/format.h>

#include <algorithm>

namespace qubic {
namespace {

// Enough to follow a proof that the solver's table holds.
constexpr std::int64_t kNodesToRecall = 300;

Verdict verdict_between(const Standing& before, const Standing& after) {
  constexpr float kMistakesCost = 0.15F;
  constexpr float kBlundersCost = 0.4F;
  if (before.is_proved_not_lost && after.proved == Outcome::kLoss) return Verdict::kBlunder;
  const float cost = before.score() - after.score();
  if (cost < kMistakesCost) return Verdict::kOk;
  const bool is_grave = !(before.proved && after.proved) && cost >= kBlundersCost;
  return is_grave ? Verdict::kBlunder : Verdict::kMistake;
}

void settle(Standing& standing, Outcome value) {
  standing.chances = Chances::certain(value);
  standing.proved = value;
  standing.is_proved_not_lost = value != Outcome::kLoss;
}

}  // namespace

Reviewer::Reviewer(const History& history, SearchAgent& analyst, const ReviewOptions& options)
    : history_(history),
      game_(history.game()),
      moves_(history.moves()),
      analyst_(analyst),
      options_(options),
      prover_(game_, options.monitor, options.solver.telling([this](std::int64_t nodes) {
        if (proof_meter_) proof_meter_->advance(nodes);
      })),
      turns_{{history.start()}} {
  for (const Move move : moves_) turns_.push_back({game_.play(turns_.back().position, move)});
}

// From the end, so that each proof builds on the later ones. Then from the start, since a proof of
// one position may hold that of the next.
void Reviewer::look_at_every_position() {
  constexpr std::int64_t kShares = 8;
  ProgressMeter progress(options_.monitor, "reviewing", "positions", std::ssize(turns_));
  for (std::size_t ply = turns_.size(); ply-- > 0; progress.advance()) {
    if (!game_.outcome(turns_[ply].position)) estimate(ply);
    prove(ply, (options_.nodes - prover_.nodes()) / kShares);
  }
  for (std::size_t ply = 1; ply < turns_.size(); ++ply) {
    if (turns_[ply - 1].standing.proved) prove(ply, std::min(options_.nodes, kNodesToRecall));
  }
}

void Reviewer::prove_the_defeat(double seconds) {
  if (seconds <= 0) return;
  const Budget budget{.monitor = monitor_for(seconds)};
  proof_meter_.emplace(options_.monitor, "proving", "nodes", 0, 0, seconds);

  if (const Turn& end = turns_.back(); !end.standing.proved)
    learn(moves_.size(), prover_.solver().solve(end.position, budget));
  const std::optional<Player> side = loser();
  for (std::size_t ply = moves_.size(); side && ply-- > 0;) {
    Turn& turn = turns_[ply];
    if (turn.position.mover() != side || turn.standing.proved == Outcome::kLoss) continue;
    if (turn.standing.is_proved_not_lost) break;
    proof_meter_->set_detail(fmt::format("turn {}", ply + 1));
    const auto ruling = prover_.solver().rule_on_win(other(*side), turn.position, budget);
    if (ruling) learn(ply, ruling->solution);
    if (!ruling || !ruling->wins) break;
  }
  proof_meter_.reset();
  options_.monitor.throw_if_stopped();
}

void Reviewer::check_estimated_mistakes(double seconds) {
  constexpr std::int64_t kNodesForACheck = 100'000;
  const Budget budget{.nodes = kNodesForACheck, .monitor = monitor_for(seconds)};
  for (std::size_t ply = moves_.size(); ply-- > 0 && !budget.monitor.should_stop();) {
    for (const std::size_t at : {ply + 1, ply}) {
      const Turn& turn = turns_[at];
      if (!turn.standing.proved && judge(ply, false).verdict != Verdict::kOk)
        learn(at, prover_.solver().solve(turn.position, budget));
    }
  }
  options_.monitor.throw_if_stopped();
}

Review Reviewer::review() {
  Review review{.history = history_, .at_start = turns_[0].standing, .defeat = find_defeat()};
  for (std::size_t ply = 0; ply < moves_.size(); ++ply)
    review.moves.push_back(judge(ply, review.defeat && review.defeat->ply == ply));
  return review;
}

Monitor Reviewer::monitor_for(double seconds) const {
  const Monitor limited = options_.monitor.also_stopping_after(seconds);
  return options_.has_waited_enough ? limited.also_stopping_when(options_.has_waited_enough)
                                    : limited;
}

void Reviewer::estimate(std::size_t ply) {
  Turn& turn = turns_[ply];
  const auto [result, moves, line] = analyst_.analyze(turn.position, options_.monitor);
  options_.monitor.throw_if_stopped();
  // The root's own average includes the bad moves that were tried.
  const bool trusts_best = moves[0].chances && moves[0].proved != Outcome::kLoss;
  turn.estimate = trusts_best ? *moves[0].chances : result.chances;
  if (!turn.standing.proved) turn.standing = {.chances = turn.estimate, .line = line};
  if (result.proved) learn(ply, {result.proved, result.best});
  if (ply == moves_.size()) return;
  const auto unlike = std::ranges::find_if(
      moves, [&](const MoveReport& report) { return !is_like_the_played(ply, report.move); });
  if (unlike != moves.end()) turn.alternative = *unlike;
}

void Reviewer::prove(std::size_t ply, std::int64_t nodes) {
  const Turn& turn = turns_[ply];
  if (turn.standing.proved) return;
  const Player mover = turn.position.mover();
  learn(ply,
        prover_.solve(turn.position, nodes, turn.standing.score() >= 0.5F ? mover : other(mover)));
}

// A move without a value is one that is proved not to lose.
void Reviewer::learn(std::size_t ply, const Solution& solution) {
  Turn& turn = turns_[ply];
  Standing& standing = turn.standing;
  if (solution.value) {
    settle(standing, *solution.value);
  } else if (solution.move) {
    standing.is_proved_not_lost = true;
    standing.chances.draw = 1 - standing.chances.win;
  }
  if (solution.move) {
    if (standing.line.empty() || standing.line[0] != solution.move)
      standing.line = {*solution.move};
    turn.is_line_proved = true;
  }
  if (solution.value == Outcome::kLoss && ply > 0 && !turns_[ply - 1].is_line_proved)
    learn(ply - 1, {Outcome::kWin, moves_[ply - 1]});
}

bool Reviewer::is_like_the_played(std::size_t ply, Move move) const {
  const PerMove<Move> stand_ins = game_.symmetries().stand_ins(turns_[ply].position);
  return stand_ins[move] == stand_ins[moves_[ply]];
}

std::optional<Player> Reviewer::loser() const {
  const Player mover = turns_.back().position.mover();
  const Outcome value = turns_.back().standing.proved.value_or(Outcome::kDraw);
  if (value == Outcome::kDraw) return std::nullopt;
  return value == Outcome::kLoss ? mover : other(mover);
}

std::optional<Defeat> Reviewer::find_defeat() const {
  const std::optional<Player> side = loser();
  if (!side) return std::nullopt;
  // An open board has so few draws that an even position is lost half of the time.
  const float chance_that_counts_as_lost = game_.rules().has_open_board() ? 0.7F : 0.5F;
  bool is_proved = true;
  for (std::size_t ply = moves_.size(); ply-- > 0;) {
    const auto& [position, standing, estimate, is_line_proved, alternative] = turns_[ply];
    if (position.mover() != side || standing.proved == Outcome::kLoss) continue;
    if (standing.is_proved_not_lost) return Defeat{*side, ply, is_proved};
    // The move that was played loses, so all depends on the others.
    if (alternative && alternative->chances &&
        alternative->chances->loss() < chance_that_counts_as_lost)
      return Defeat{*side, ply, false};
    is_proved = false;
  }
  return Defeat{*side, std::nullopt, is_proved};
}

ReviewedMove Reviewer::judge(std::size_t ply, bool lost_the_game) {
  const auto& [position, before, estimate, is_line_proved, alternative] = turns_[ply];
  ReviewedMove reviewed{.move = moves_[ply],
                        .mover = position.mover(),
                        .before = before,
                        .after = turns_[ply + 1].standing.for_opponent()};
  const bool was_first_choice = is_like_the_played(ply, before.line[0]);
  if (before.proved == Outcome::kLoss || (before.proved && is_line_proved && was_first_choice))
    settle(reviewed.after, *before.proved);
  const Standing& after = reviewed.after;
  reviewed.proved = (before.proved && after.proved) ||
                    (before.is_proved_not_lost && after.proved == Outcome::kLoss);
  if (lost_the_game) {
    reviewed.verdict = Verdict::kBlunder;
  } else if (reviewed.proved || !was_first_choice) {
    // Beside a proved win, any estimate would look like a mistake, so like is compared with like.
    reviewed.verdict =
        verdict_between(before.proved && !after.proved ? Standing{estimate} : before, after);
  }
  if (reviewed.verdict == Verdict::kOk) return reviewed;
  reviewed.better =
      was_first_choice && alternative ? std::vector{alternative->move} : best_play(ply);
  reviewed.punishment = best_play(ply + 1);
  return reviewed;
}

std::vector<Move> Reviewer::best_play(std::size_t ply) {
  constexpr std::size_t kPliesWorthShowing = 6;
  const Turn& turn = turns_[ply];
  std::vector<Move> line = turn.standing.line;
  if (turn.standing.proved == Outcome::kWin && turn.is_line_proved)
    return prover_.winning_line(turn.position, line[0], kNodesToRecall);
  line.resize(std::min(line.size(), kPliesWorthShowing));
  return line;
}

}  // namespace qubic
