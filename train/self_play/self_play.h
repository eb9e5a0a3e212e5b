#pragma once

#include <cstdint>

#include "engine/rules/history.h"

#include "mcts/search/search.h"
#include "train/config/config.h"
#include "train/data/shard.h"

namespace qubic {

// Plays games against itself on one thread. A game depends only on the evaluator and its seed.
class SelfPlayer {
 public:
  SelfPlayer(const Game& game, Evaluator& evaluator, const SelfPlayConfig& config);

  // Throws Stopped.
  SelfPlayGame play(std::uint64_t seed, const Monitor& monitor = {});

  // As Search::foresee does, for its evaluator.
  void foresee(const std::function<bool(const Position&)>& foreseen);

  std::int64_t simulations() const { return simulations_; }
  std::int64_t evaluations() const { return evaluations_; }

 private:
  std::vector<Move> opening(Rng& rng);
  History random_start(Rng& rng) const;
  std::vector<Move> forced_moves(const Position& position);
  SelfPlayGame::Turn search_turn(const Position& position, Rng& rng, const Monitor& monitor);

  const Game& game_;
  SelfPlayConfig config_;
  Evaluator& evaluator_;
  ThreatSearch threats_;
  std::optional<ThreatSearch> threats_of_foresight_;
  Search search_;
  std::int64_t simulations_ = 0;
  std::int64_t evaluations_ = 0;
};

}  // namespace qubic
