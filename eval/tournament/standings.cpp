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

Standings::Standings(const std::vector<std::string>& names, Schedule schedule,
                     std::optional<Sprt> sprt, std::size_t anchor)
    : schedule_(std::move(schedule)), sprt_(sprt), anchor_(anchor) {
  for (const std::string& name : names) agents_.push_back({.name = name});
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
    decided_ = sprt_ && sprt_->accepted(match.pairs);
  } else {
    first_of_pair_ = *game.outcome_for(Player::kFirst);
    match.as_first.add(first_of_pair_);
  }
  match.distinct_games.add(game_hash(game.history, slot.swapped));
  match.plies += game.history.position().ply();
  ++lengths_[game.history.position().ply()];

  if (game.forfeit) {
    constexpr std::size_t kMostReasons = 8;
    const std::size_t agent = slot.seated[index_of(game.forfeit->loser)];
    ++match.forfeits[agent == match.agents[0] ? 0 : 1];
    AgentResult& loser = agents_[agent];
    auto& reasons = loser.forfeit_reasons;
    ++loser.forfeits;
    const std::string& reason = game.forfeit->reason;
    ++reasons[reasons.size() < kMostReasons || reasons.contains(reason) ? reason : "other reasons"];
  }
  for (std::size_t ply = game.opening_plies(); ply < game.plies(); ++ply) {
    AgentResult& agent = agents_[slot.seated[index_of(game.mover_of(ply))]];
    agent.times.add(game.cost_of(ply).seconds);
    agent.simulations += game.cost_of(ply).simulations;
  }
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
