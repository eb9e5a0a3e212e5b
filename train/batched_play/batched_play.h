#pragma once

#include <span>

#include "train/config/config.h"
#include "train/data/shard.h"

// Self-play for a network that wants batches. Each game runs the usual search on a fiber of its
// own, which is set aside at every evaluation until a batch has been answered.

namespace qubic {

class BatchEvaluator {
 public:
  virtual ~BatchEvaluator() = default;

  // There is at least one position, and room for as many evaluations.
  virtual void evaluate(std::span<const Position> positions, std::span<Evaluation> evaluations) = 0;
};

struct BatchedOrder {
  const Game& game;
  const TrainingConfig& config;
  int iteration;
  int batch;  // The most positions in one.
};

struct BatchedShard {
  Shard shard;
  std::int64_t batches = 0;
};

// On the calling thread. Given the same evaluations, the games are those of `play_shard`. Throws
// Stopped, and whatever the evaluator does.
BatchedShard play_batched(const BatchedOrder& order, BatchEvaluator& evaluator,
                          const Monitor& monitor = {});

}  // namespace qubic
