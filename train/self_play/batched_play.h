#pragma once

#include "engine/evaluator/batch_evaluator.h"
#include "support/core/monitor.h"
#include "train/config/config.h"
#include "train/data/shard.h"

// Self-play for a network that wants batches. Each game runs the usual search on a fiber of its
// own, which is set aside at every evaluation until a batch has been answered.
//
// Play goes in rounds. In each, the threads take the games that have their answers on to their next
// questions, while one of them has another batch evaluated. Between rounds one thread alone decides
// who starts a game and who is in the next batch. So the batches do not depend on the threads,
// which matters since a network's rounding may depend on its batch.
//
// The last games are the longest, and too few to fill a batch. Each then also asks what it guesses
// that it will need next, and so ends in fewer rounds. That changes no game.

namespace qubic {

struct BatchedOrder {
  const Game& game;
  const TrainingConfig& config;
  int iteration;
  int games = config.games_in(iteration);
  int threads = 1;
  ProgressMeter* progress = nullptr;  // Counts the games.
};

struct BatchedShard {
  Shard shard;
  std::int64_t batches = 0;
  std::int64_t rows = 0;  // The shard's evaluations, and the guesses that were never needed.
};

// Given the same evaluations, the games are those of `play_shard`. Throws Stopped, and whatever the
// evaluator does.
BatchedShard play_batched(const BatchedOrder& order, BatchEvaluator& evaluator,
                          const Monitor& monitor = {});

}  // namespace qubic
