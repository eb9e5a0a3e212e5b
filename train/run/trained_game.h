#pragma once

#include <memory>

#include "train/data/replay_window.h"
#include "train/rating/rater.h"
#include "train/run/game_folder.h"
#include "train/run/training.h"

namespace qubic {

// What the training loop holds for one of a run's games.
struct TrainedGame {
  // `model` is the run's, as it is now.
  TrainedGame(const GameFolder& folder, const TrainingOrder& order, const TrainingConfig& config,
              const Model& model);

  // Reads the shards that a resumed run still learns from. Throws Stopped.
  void refill_window(int iterations_done, const Monitor& monitor);
  Shard add_to_window(int iteration);

  // The reference, if it is to take the gradient.
  const ReferenceNetwork* on_device() const {
    return config.learns_with_libtorch() ? reference.get() : nullptr;
  }

  // Checks the model against any reference, and puts its held-out losses into the row.
  void check_and_measure(const Model& model, MetricsRow& row) const;

  const GameFolder& folder;
  const TrainingConfig& config;
  const Game game;
  const std::unique_ptr<ReferenceNetwork> reference;
  const ShardCrew crew;
  ReplayWindow window;
  Rater rater;
  double next_shard_seconds = 0;  // That playing it took, if it was played in this sitting.
};

}  // namespace qubic
