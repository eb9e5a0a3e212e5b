#pragma once

#include <deque>
#include <unordered_set>
#include <vector>

#include "train/data/shard.h"
#include "train/gradient/losses.h"
#include "train/learner/learner.h"

namespace qubic {

// A game's searched positions. A value target is the search's own estimate, moved `outcome_weight`
// of the way to the next searched position's target, or at the end to the game's outcome.
// A proved value is kept as it is.
std::vector<Sample> samples_of(const Game& game, const SelfPlayGame& played, double outcome_weight);

// The samples of the latest shards. One game in twenty is held out and never trained on.
class ReplayWindow {
 public:
  ReplayWindow(const Game& game, const LearnerConfig& config) : game_(game), config_(config) {}

  // Keeps a test position, in all its symmetric forms, out of the shards that are added later.
  void exclude(const Position& position) {
    excluded_.insert(game_.symmetries().canonical(position).position);
  }

  bool excludes(const Position& position) const {
    return !excluded_.empty() &&
           excluded_.contains(game_.symmetries().canonical(position).position);
  }

  // Shards come in order. Those that fall out of the window are dropped.
  void add(const Shard& shard);

  std::size_t size() const { return size_; }

  // Uniform over the window, which must not be empty, except that lost positions come at the
  // config's share of their rate. Their moves matter less, and their values' weights make up for
  // it.
  const Sample& draw(Rng& rng) const;

  // The newest held-out samples, at most `count` of them.
  std::vector<Sample> held_out(std::size_t count) const;

 private:
  struct Slice {
    int iteration;
    std::vector<Sample> training;
    std::vector<Sample> held_out;
  };

  const Game& game_;
  LearnerConfig config_;
  std::unordered_set<Position, PositionHash> excluded_;
  std::deque<Slice> slices_;
  std::size_t size_ = 0;
};

}  // namespace qubic
