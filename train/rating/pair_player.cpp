#include "train/rating/pair_player.h"

#include <algorithm>

#include "eval/agents/referee.h"
#include "support/system/parallel.h"

namespace qubic {
namespace {

constexpr char kDrawDigit = '1';

PairOutcomes play_pair(const History& opening, Agent& model, Agent& opponent,
                       const Monitor& monitor) {
  const Limits limits{.monitor = monitor};
  return {
      *play_game(opening, {Seat{&model}, Seat{&opponent}}, limits).outcome_for(Player::kFirst),
      *play_game(opening, {Seat{&opponent}, Seat{&model}}, limits).outcome_for(Player::kSecond)};
}

}  // namespace

std::vector<PairOutcomes> play_pairs(const PairsOrder& order, const ShardCrew& crew,
                                     const Monitor& monitor) {
  const std::array agents{rated_agent(order.game, order.config, order.model, crew.in_batches),
                          rated_agent(order.game, order.config, order.opponent, crew.in_batches)};
  const int threads = games_at_once(agents, crew.threads);
  AgentPool models(agents[0], threads);
  AgentPool opponents(agents[1], threads);
  std::vector<PairOutcomes> pairs(order.openings.size());
  GameQueue queue({0, static_cast<int>(pairs.size())});

  std::vector<RemotePlayers::Part> parts;
  const auto work = [&](int thread) {
    if (thread == threads) {
      parts = crew.remote->play(order, queue, crew.threads, monitor, crew.progress);
      return;
    }
    for (GameRange next = queue.take(1); next.count > 0; next = queue.take(1)) {
      pairs[next.first] = play_pair(order.openings[next.first], models.for_thread(thread),
                                    opponents.for_thread(thread), monitor);
      if (crew.progress != nullptr) crew.progress->advance();
    }
  };
  run_on_threads(threads + (crew.remote != nullptr ? 1 : 0), work, [&] { queue.clear(); });

  for (const auto& [first, digits] : parts) {
    for (std::size_t index = 0; index < digits.size(); ++index)
      pairs.at(first + index / 2)[index % 2] = static_cast<Outcome>(digits[index] - kDrawDigit);
  }
  return pairs;
}

std::string encode_pairs(std::span<const PairOutcomes> pairs) {
  std::string digits;
  for (const PairOutcomes& pair : pairs) {
    for (const Outcome outcome : pair)
      digits += static_cast<char>(kDrawDigit + static_cast<int>(outcome));
  }
  return digits;
}

}  // namespace qubic
