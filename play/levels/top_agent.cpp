#include "play/levels/top_agent.h"

#include <algorithm>

#include "mcts/search/symmetric_moves.h"

namespace qubic {
namespace {

// A full search after each move can take seconds on a crowded board.
constexpr std::int64_t kThreatNodesForEachMove = 20'000;

template <typename Accept>
MoveSet moves_where(const std::vector<MoveReport>& reports, Accept accept) {
  MoveSet moves;
  for (const MoveReport& report : reports) {
    if (accept(report)) moves.insert(report.move);
  }
  return moves;
}

// The best move, and those that the search found about as good after a fair look.
MoveSet as_good_as(const MoveReport& best, const std::vector<MoveReport>& reports,
                   const SymmetricMoves& symmetric) {
  constexpr float kMargin = 0.04F;
  constexpr int kMostTimesFewerVisits = 4;
  const auto visits = [&](const MoveReport& move) {
    return move.visits * symmetric.count(move.move);
  };
  return MoveSet(best.move) | moves_where(reports, [&](const MoveReport& report) {
           return !report.proved && report.chances &&
                  report.chances->value() >= best.chances->value() - kMargin &&
                  kMostTimesFewerVisits * visits(report) >= visits(best);
         });
}

}  // namespace

TopAgent::TopAgent(const Game& game, std::unique_ptr<Evaluator> network)
    : game_(game),
      network_(std::move(network)),
      search_(game, *network_,
              {.untried_penalty = untried_penalty_for(game.rules()),
               .root_threat_nodes = kThreatNodesForEachMove}),
      threats_(game),
      traps_(game, *network_) {}

Decision TopAgent::decide(const Position& position, const Budget& budget,
                          const OnInterim& /*on_interim*/) {
  constexpr float kClearAdvantage = 0.5F;
  constexpr float kLost = -0.6F;
  const MoveSet sensible = game_.sensible_moves(position);
  if (sensible.size() == 1) return {sensible[0]};

  const Deadline deadline = budget.deadline();
  threats_.hurry_after(deadline);
  threats_.renew_ration();
  if (const std::optional<ThreatSequence> win = threats_.find_win_to_play(position))
    return {win->first(), 0, Assessment{1, true, win->plies()}};

  Budget for_search = budget.part(kSimulations, 0, {});
  if (for_search.seconds) *for_search.seconds /= 2;
  Rng rng(seed_for(position));
  search_.forget();
  const SearchResult result = search_.run(position, for_search, 0);
  const std::vector<MoveReport> reports = search_.report_moves();
  const MoveReport& best = *std::ranges::find(reports, result.best, &MoveReport::move);
  const float value = best.chances.value_or(result.chances).value();
  const SymmetricMoves symmetric(game_, position);
  const MoveSet draws =
      moves_where(reports, [](const MoveReport& move) { return move.proved == Outcome::kDraw; });

  Move move = best.move;
  if (!draws.empty() && result.proved != Outcome::kWin) {
    move = traps_.choose(position, draws, deadline, rng);
  } else if (value < kLost) {
    move = traps_.choose(position, sensible, deadline, rng);
  } else if (value < kClearAdvantage && best.chances) {
    move = random_move(as_good_as(best, reports, symmetric), rng);
  }
  const MoveSet alike = moves_where(reports, [&](const MoveReport& report) {
    return symmetric.stand_in(report.move) == symmetric.stand_in(move);
  });
  return {random_move(alike, rng), result.simulations,
          Assessment{value, result.proved.has_value(), result.plies_to_end}};
}

}  // namespace qubic
