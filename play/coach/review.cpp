#include "play/coach/review.h"

#include <algorithm>

#include "play/coach/analysis.h"
#include "play/coach/prover.h"

namespace qubic {
namespace {

// Enough to follow a proof that the solver's table holds.
constexpr std::int64_t kNodesToRecall = 300;

void settle(Standing& standing, Outcome value, std::optional<Move> move) {
  standing.chances = Chances::certain(value);
  standing.proved = value;
  if (move && (standing.line.empty() || standing.line[0] != move)) standing.line = {*move};
}

Verdict verdict_between(const Standing& before, const Standing& after) {
  constexpr float kMistakesCost = 0.15F;
  constexpr float kBlundersCost = 0.4F;
  const float cost = before.score() - after.score();
  if (cost < kMistakesCost) return Verdict::kOk;
  const bool is_grave =
      before.proved && after.proved ? after.proved == Outcome::kLoss : cost >= kBlundersCost;
  return is_grave ? Verdict::kBlunder : Verdict::kMistake;
}

class Reviewer {
 public:
  Reviewer(const History& history, const EvaluatorFactory& guide, const ReviewOptions& options)
      : game_(history.game()),
        moves_(history.moves()),
        options_(options),
        prover_(game_, options.monitor, {.guide = guide}),
        positions_{history.start()},
        standings_(moves_.size() + 1) {
    for (const Move move : moves_) positions_.push_back(game_.play(positions_.back(), move));
  }

  // From the end, so that each proof builds on the later ones. Then from the start, since a proof
  // of one position may hold that of the next.
  void assess(SearchAgent& analyst) {
    constexpr std::int64_t kShares = 8;
    ProgressMeter progress(options_.monitor, "reviewing", "positions", std::ssize(positions_));
    for (std::size_t ply = positions_.size(); ply-- > 0; progress.advance()) {
      search(ply, analyst);
      if (ply < moves_.size() && !standings_[ply].proved &&
          standings_[ply + 1].proved == Outcome::kLoss)
        settle(standings_[ply], Outcome::kWin, moves_[ply]);
      prove(ply, (options_.nodes - prover_.nodes()) / kShares);
    }
    for (std::size_t ply = 1; ply < positions_.size(); ++ply) {
      if (standings_[ply - 1].proved) prove(ply, std::min(options_.nodes, kNodesToRecall));
    }
  }

  const Standing& at_start() const { return standings_[0]; }

  ReviewedMove judge(std::size_t ply) {
    const Standing& before = standings_[ply];
    ReviewedMove reviewed{.move = moves_[ply],
                          .mover = positions_[ply].mover(),
                          .before = before,
                          .after = standings_[ply + 1].for_opponent()};
    const PerMove<Move> stand_ins = game_.symmetries().stand_ins(positions_[ply]);
    if (before.proved == Outcome::kLoss || stand_ins[moves_[ply]] == stand_ins[before.line[0]]) {
      if (before.proved) settle(reviewed.after, *before.proved, std::nullopt);
    } else {
      reviewed.verdict = verdict_between(before, reviewed.after);
    }
    reviewed.proved = before.proved && reviewed.after.proved;
    if (reviewed.verdict == Verdict::kOk) return reviewed;
    reviewed.better = best_play(ply);
    reviewed.punishment = best_play(ply + 1);
    return reviewed;
  }

 private:
  void search(std::size_t ply, SearchAgent& analyst) {
    if (game_.outcome(positions_[ply])) return;
    const auto [result, moves, line] = analyst.analyze(positions_[ply], options_.monitor);
    options_.monitor.throw_if_stopped();
    // The root's own average includes the bad moves that were tried.
    const bool trusts_best =
        !result.proved && moves[0].chances && moves[0].proved != Outcome::kLoss;
    standings_[ply] = {trusts_best ? *moves[0].chances : result.chances, result.proved, line};
  }

  void prove(std::size_t ply, std::int64_t nodes) {
    Standing& standing = standings_[ply];
    if (standing.proved) return;
    const Player mover = positions_[ply].mover();
    const Solution solution =
        prover_.solve(positions_[ply], nodes, standing.score() >= 0.5F ? mover : other(mover));
    if (solution.value) settle(standing, *solution.value, solution.move);
  }

  std::vector<Move> best_play(std::size_t ply) {
    constexpr std::size_t kPliesWorthShowing = 6;
    std::vector<Move> line = standings_[ply].line;
    if (standings_[ply].proved == Outcome::kWin && !line.empty())
      return prover_.winning_line(positions_[ply], line[0], kNodesToRecall);
    line.resize(std::min(line.size(), kPliesWorthShowing));
    return line;
  }

  const Game& game_;
  const std::vector<Move>& moves_;
  const ReviewOptions& options_;
  Prover prover_;
  std::vector<Position> positions_;
  std::vector<Standing> standings_;
};

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames{"ok", "mistake", "blunder"};
  return kNames[static_cast<std::size_t>(verdict)];
}

Standing Review::standing_after(std::size_t plies, Player side) const {
  const Standing& standing = plies == 0 ? at_start : moves[plies - 1].after;
  const Player whose = plies == 0 ? history.start().mover() : moves[plies - 1].mover;
  return side == whose ? standing : standing.for_opponent();
}

std::optional<std::size_t> Review::losing_ply() const {
  for (std::size_t ply = moves.size(); ply-- > 0;) {
    if (moves[ply].verdict != Verdict::kOk &&
        standing_after(moves.size(), moves[ply].mover).proved == Outcome::kLoss)
      return ply;
  }
  return std::nullopt;
}

Review review_game(const History& history, const AgentFactory& analyst,
                   const ReviewOptions& options) {
  Reviewer reviewer(history, analyst.guide, options);
  reviewer.assess(*create_analyst(analyst, options.seed));
  Review review{.history = history, .at_start = reviewer.at_start()};
  for (std::size_t ply = 0; ply < history.moves().size(); ++ply)
    review.moves.push_back(reviewer.judge(ply));
  return review;
}

}  // namespace qubic
