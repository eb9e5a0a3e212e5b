#pragma once

#include <algorithm>
#include <atomic>
#include <functional>

#include "cli/signals.h"
#include "mcts/network/model.h"
#include "train/data/shard.h"
#include "train/run/config.h"

namespace qubic {

class Cluster;

// Game numbers within an iteration.
struct GameRange {
  int first = 0;
  int count = 0;
};

// Games that nobody has started. Safe to use from several threads.
class GameQueue {
 public:
  explicit GameQueue(GameRange games) : next_(games.first), end_(games.first + games.count) {}

  GameRange take(int most) {
    const int first = next_.fetch_add(most);
    return {first, std::clamp(end_ - first, 0, most)};
  }
  int left() const { return std::max(0, end_ - next_); }
  void clear() { next_ = end_; }

 private:
  std::atomic<int> next_;
  int end_;
};

// What must be played, and by whom.
struct ShardOrder {
  const Game& game;
  const TrainingConfig& config;
  const Model& model;
  int iteration;
  GameRange games{0, config.self_play.games};
};

struct ShardHooks {
  // Runs on the calling thread while the others play. That thread joins in afterwards.
  std::function<void()> meanwhile = [] {};
  // Called often on every thread. May throw to abandon the shard.
  std::function<void()> poll = throw_if_interrupted;
  std::function<void(int finished)> on_games = [](int) {};
};

struct PlayedShard {
  Shard shard;
  double seconds = 0;  // The time that this machine's threads spent playing, over their number.
};

// The games are the same for any number of threads and ranks.
PlayedShard play_shard(const ShardOrder& order, int threads, const ShardHooks& hooks = {},
                       Cluster* cluster = nullptr);

}  // namespace qubic
