#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <span>

#include "engine/evaluator/batch_evaluator.h"
#include "mcts/network/model.h"
#include "support/core/monitor.h"
#include "support/system/helpers.h"
#include "train/config/config.h"
#include "train/data/shard.h"

namespace qubic {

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
  GameRange games{0, config.games_in(iteration)};
};

struct PairsOrder;

// Players on other machines, who draw on the same queue of games.
class RemotePlayers {
 public:
  // Games from `first` on, encoded.
  struct Part {
    int first;
    std::string bytes;
  };

  virtual ~RemotePlayers() = default;

  // Hands out games until the queue is empty, and returns once all are back. Throws Stopped.
  virtual std::vector<Part> play(const ShardOrder& order, GameQueue& queue, int local_threads,
                                 const Monitor& monitor, ProgressMeter* progress) = 0;

  // The same for the pairs of games that rate a model.
  virtual std::vector<Part> play(const PairsOrder& order, GameQueue& queue, int local_threads,
                                 const Monitor& monitor, ProgressMeter* progress) = 0;
};

// What computes a run's models in batches: LibTorch, or the user's own network.
using BatchEvaluatorFactory =
    std::function<std::unique_ptr<BatchEvaluator>(const Game&, const Model&)>;

// So many games at once keep the batches of such an evaluator well filled.
inline constexpr int kGamesThatFillBatches = 64;

struct ShardCrew {
  int threads = 1;
  RemotePlayers* remote = nullptr;

  // If set, it runs on the calling thread while the others play. That thread joins in afterwards,
  // and those that run out of games before then help it.
  std::function<void(Helpers&)> meanwhile;

  ProgressMeter* progress = nullptr;  // Counts the games.

  // If set, self-play evaluates with it. The games then come after `meanwhile`, on this machine.
  BatchEvaluatorFactory in_batches;
};

struct PlayedShard {
  Shard shard;
  double seconds = 0;  // The time that this machine's threads spent playing, over their number.
};

// The games are the same for any number of threads and ranks. Throws Stopped.
std::vector<PlayedShard> play_shards(std::span<const ShardOrder> orders, const ShardCrew& crew,
                                     const Monitor& monitor = {});
PlayedShard play_shard(const ShardOrder& order, const ShardCrew& crew, const Monitor& monitor = {});

}  // namespace qubic
