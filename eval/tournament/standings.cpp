#include "eval/tournament/standings.h"

#include <algorithm>

namespace qubic {
namespace {

std::uint64_t game_hash(const History& history, bool swapped) {
  std::uint64_t hash = derive_seed(history.start().hash(), swapped);
  for (const Move move : history.moves()) hash = derive_seed(hash, move.index());
  return hash;
}

}  // namespace

Interval MatchResult::interval() const {
  const Interval of_pairs = score_interval(pairs);
  const double score = total().score();  // An unpaired last game counts here.
  return {std::min(of_pairs.low, score), std::max(of_pairs.high, score)};
}

Standings::Standings(const std::vector<std::string>& names, const std::vector<std::string>& specs,
                     Schedule schedule, std::optional<Sprt> sprt, std::size_t anchor)
    : schedule_(std::move(schedule)), sprt_(sprt), anchor_(anchor) {
  for (std::size_t agent = 0; agent < names.size(); ++agent)
    agents_.push_back({names[agent], specs[agent]});
  for (const Schedule::Pairing& pairing : schedule_.pairings())
    matches_.push_back({.agents = pairing});
}

void Standings::add(std::int64_t number, GameRecord game) {
  assert(game.is_over() && !has(number));
  waiting_.emplace(number, std::move(game));
  while (!decided_ && !waiting_.empty() && waiting_.begin()->first == counted_) {
    count(waiting_.begin()->second);
    waiting_.erase(waiting_.begin());
  }
}

void Standings::count(const GameRecord& game) {
  const Schedule::Slot slot = schedule_.slot(counted_++);
  MatchResult& match = matches_[slot.pairing];
  if (slot.swapped) {
    const Outcome outcome = *game.outcome_for(Player::kSecond);
    match.as_second.add(outcome);
    ++match.pairs[2 + static_cast<int>(first_of_pair_) + static_cast<int>(outcome)];
    if (sprt_) test(match.pairs);
  } else {
    first_of_pair_ = *game.outcome_for(Player::kFirst);
    match.as_first.add(first_of_pair_);
  }
  match.distinct_games.add(game_hash(game.history, slot.swapped));
  match.plies += game.history.position().ply();
  ++lengths_[game.history.position().ply()];

  if (game.forfeit) count_forfeit(slot, *game.forfeit);
  for (std::size_t ply = game.opening_plies(); ply < game.plies(); ++ply) {
    AgentResult& agent = agents_[slot.seated[index_of(game.mover_of(ply))]];
    const MoveCost cost = game.cost_of(ply);
    agent.times.add(cost.seconds);
    agent.simulations += cost.simulations;
    agent.late_moves += cost.overrun > 0 ? 1 : 0;
    agent.longest_overrun = std::max(agent.longest_overrun, cost.overrun);
  }
}

void Standings::count_forfeit(const Schedule::Slot& slot, const GameRecord::Forfeiture& forfeit) {
  constexpr std::size_t kMostReasons = 8;
  const std::size_t agent = slot.seated[index_of(forfeit.loser)];
  MatchResult& match = matches_[slot.pairing];
  ++match.forfeits[agent == match.agents[0] ? 0 : 1];
  ++agents_[agent].forfeits;
  auto& reasons = agents_[agent].forfeit_reasons;
  ++reasons[reasons.size() < kMostReasons || reasons.contains(forfeit.reason) ? forfeit.reason
                                                                              : "other reasons"];
  if (first_forfeits_.size() < kMostForfeitsListed)
    first_forfeits_.push_back({counted_ - 1, agent, forfeit.reason, forfeit.detail});
}

void Standings::test(const PairCounts& pairs) {
  constexpr std::size_t kMostPoints = 400;
  decided_ = sprt_->accepted(pairs).has_value();
  if (llr_trace_.size() == kMostPoints) {
    games_per_point_ *= 2;
    std::erase_if(llr_trace_,
                  [&](const TestPoint& point) { return point.games % games_per_point_ != 0; });
  }
  if (decided_ || counted_ % games_per_point_ == 0)
    llr_trace_.push_back({counted_, sprt_->llr(pairs)});
}

Ratings Standings::ratings() const {
  std::vector<SeatedResult> results;
  for (const MatchResult& match : matches_) {
    results.push_back({match.agents[0], match.agents[1], match.as_first});
    results.push_back({match.agents[1], match.agents[0], match.as_second.for_opponent()});
  }
  return fit_ratings(agents_.size(), results, anchor_);
}

}  // namespace qubic
