#pragma once

#include <functional>

#include "mcts/model.h"
#include "support/signals.h"
#include "train/config.h"
#include "train/shard.h"

namespace qubic {

// What must be played, and by whom.
struct ShardOrder {
  const Game& game;
  const TrainingConfig& config;
  const Model& model;
  int iteration;
};

struct ShardHooks {
  // Runs on the calling thread while the others play. That thread joins in afterwards.
  std::function<void()> meanwhile = [] {};
  // Called often on every thread. May throw to abandon the shard.
  std::function<void()> poll = throw_if_interrupted;
  std::function<void()> on_game = [] {};
};

struct PlayedShard {
  Shard shard;
  double seconds = 0;  // The time that the threads spent playing, divided by their number.
};

// The games are the same for any number of threads.
PlayedShard play_shard(const ShardOrder& order, int threads, const ShardHooks& hooks = {});

}  // namespace qubic
