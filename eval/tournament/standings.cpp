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
  const double score = total().score();  // Repeats and an unpaired last game count here.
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

void Standings::add(std::int64_t number, GameRecord game, const IsExhausted& is_exhausted) {
  assert(game.is_over());
  if (is_called_off(number)) return;
  assert(!has(number));
  waiting_.emplace(number, std::move(game));
  for (; !finished() && (is_called_off(next_) || waiting_.contains(next_)); ++next_) {
    const auto waiting = waiting_.extract(next_);
    if (is_called_off(next_)) continue;
    count(waiting.mapped());
    const Schedule::Slot slot = schedule_.slot(next_);
    const MatchResult& match = matches_[slot.pairing];
    const bool has_more = !decided_ && match.total().games() < schedule_.games_per_pairing();
    if (slot.swapped && has_more && is_exhausted && !match.ended_after && is_exhausted(match))
      end_match(slot.pairing, slot.round + 1);
  }
}

void Standings::end_match(std::size_t pairing, std::int64_t rounds) {
  matches_[pairing].ended_after = rounds;
  std::erase_if(waiting_, [&](const auto& game) { return is_called_off(game.first); });
}

bool Standings::is_called_off(std::int64_t number) const {
  const Schedule::Slot slot = schedule_.slot(number);
  const std::optional<std::int64_t>& rounds = matches_[slot.pairing].ended_after;
  return rounds && slot.round >= *rounds;
}

bool Standings::finished() const {
  return decided_ || std::ranges::all_of(matches_, [&](const MatchResult& match) {
           return match.total().games() ==
                  (match.ended_after ? 2 * *match.ended_after : schedule_.games_per_pairing());
         });
}

void Standings::rename(std::size_t agent, std::string name, std::string spec) {
  agents_[agent].name = std::move(name);
  agents_[agent].spec = std::move(spec);
}

void Standings::forget_forfeit_details() {
  for (ForfeitedGame& game : first_forfeits_) game.detail.clear();
}

void Standings::count(const GameRecord& game) {
  const Schedule::Slot slot = schedule_.slot(next_);
  MatchResult& match = matches_[slot.pairing];
  ++counted_;
  if (slot.swapped) {
    count_pair(match, game);
  } else {
    first_of_pair_ = *game.outcome_for(Player::kFirst);
    match.as_first.add(first_of_pair_);
    match.repeats.begin_pair(game);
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

void Standings::count_pair(MatchResult& match, const GameRecord& second_game) {
  const Outcome outcome = *second_game.outcome_for(Player::kSecond);
  const int half_points = 2 + static_cast<int>(first_of_pair_) + static_cast<int>(outcome);
  match.as_second.add(outcome);
  RepeatedPairs& repeated = match.repeated;
  if (match.repeats.end_pair(second_game)) {
    repeated.as_first.add(first_of_pair_);
    repeated.as_second.add(outcome);
    ++repeated.pairs[half_points];
  } else {
    ++match.pairs[half_points];
  }
  if (match.repeats.agents_vary()) {
    std::ranges::transform(match.pairs, repeated.pairs, match.pairs.begin(), std::plus());
    repeated = {};
  }
  if (sprt_) test(match.pairs);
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
    first_forfeits_.push_back({next_, agent, forfeit.reason, forfeit.detail});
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

Ratings Standings::ratings_from(std::size_t anchor) const {
  std::vector<SeatedResult> results;
  for (const MatchResult& match : matches_) {
    results.push_back({match.agents[0], match.agents[1], match.as_first - match.repeated.as_first});
    results.push_back({match.agents[1], match.agents[0],
                       (match.as_second - match.repeated.as_second).for_opponent()});
  }
  return fit_ratings(agents_.size(), results, anchor);
}

}  // namespace qubic
