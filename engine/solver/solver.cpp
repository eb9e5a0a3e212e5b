#include "engine/solver/solver.h"

#include <algorithm>

#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

constexpr std::int64_t kFirstSlice = 64;
constexpr std::int64_t kLargestSlice = 1 << 15;
constexpr std::int64_t kFavouriteSlices = 8;  // For each of the other side's.

}  // namespace

Player Solver::side_with_better_lines(const Position& position) const {
  constexpr double kWorthOfTheMove = 1.08;
  const Player mover = position.mover();
  return kWorthOfTheMove * line_potential(game_, position, mover) >=
                 line_potential(game_, position, other(mover))
             ? mover
             : other(mover);
}

Solution Solver::solve(const Position& position, const Budget& budget,
                       std::optional<Player> favourite) {
  if (const auto outcome = game_.outcome(position)) return {outcome};
  const Player first = favourite.value_or(side_with_better_lines(position));
  const Stopwatch watch;
  const std::int64_t start = nodes();
  std::array<std::optional<ProofSearch::Verdict>, 2> verdicts;  // By attacker.

  for (std::int64_t slice = kFirstSlice; !budget.spent(nodes() - start, watch);
       slice = std::min(2 * slice, kLargestSlice)) {
    for (const Player attacker : {first, other(first)}) {
      auto& verdict = verdicts[index_of(attacker)];
      if (verdict) continue;
      const std::int64_t before = nodes();
      verdict = search_.prove(
          position, attacker,
          budget.part(attacker == first ? slice : slice / kFavouriteSlices, before - start, watch));
      if (on_progress_) on_progress_(nodes() - before);
      if (!verdict || !verdict->attacker_wins) continue;
      return attacker == position.mover() ? Solution{Outcome::kWin, verdict->move}
                                          : Solution{Outcome::kLoss};
    }
    if (verdicts[0] && verdicts[1])
      return {Outcome::kDraw, verdicts[index_of(other(position.mover()))]->move};
  }
  return {};
}

std::optional<Outcome> Solver::value_of(const Position& position, Move move, const Budget& budget,
                                        std::optional<Player> favourite) {
  const std::optional<Outcome> value = solve(game_.play(position, move), budget, favourite).value;
  return value ? std::optional(-*value) : std::nullopt;
}

PerMove<std::optional<Outcome>> Solver::move_values(const Position& position,
                                                    const Budget& budget) {
  const Stopwatch watch;
  const std::int64_t start = nodes();
  const MoveSet legal = game_.legal_moves(position);
  PerMove<std::optional<Outcome>> values;
  MoveSet open = game_.symmetries().distinct_moves(position, legal);
  for (std::int64_t share = kFirstSlice; !open.empty() && !budget.spent(nodes() - start, watch);
       share += share) {
    for (const Move move : open) {
      values[move] = value_of(position, move, budget.part(share, nodes() - start, watch));
      if (values[move]) open.erase(move);
    }
  }
  const PerMove<Move> stand_ins = game_.symmetries().stand_ins(position);
  for (const Move move : legal) values[move] = values[stand_ins[move]];
  return values;
}

}  // namespace qubic
