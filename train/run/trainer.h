#pragma once

#include <optional>

#include "cli/console/progress_bar.h"
#include "eval/strength/position_file.h"
#include "support/formats/json.h"
#include "train/data/replay_window.h"
#include "train/run/run_directory.h"
#include "train/self_play/shard_player.h"
#include "train/torch/torch_learner.h"

namespace qubic {

// The training loop. In iteration k one thread learns from the shards up to k, while the others
// play shard k + 1 with the weights of k - 1. Both start from the last checkpoint, so a resumed run
// repeats an uninterrupted one, and no core waits for the learner.
class Trainer {
 public:
  Trainer(const Game& game, const TrainingConfig& config, RunDirectory& run, int threads,
          Cluster* cluster);

  // Trains to the configured iteration, or until `most_seconds` have passed.
  void train(std::optional<double> most_seconds);

 private:
  void iterate(int iteration);
  double play_and_publish(int iteration, const std::function<void()>& meanwhile);
  Shard add_to_window(int iteration);
  Checkpoint learn(int iteration, Json& row);
  void check_and_measure(const Model& model, Json& row);
  void evaluate(const Model& model, Json& row) const;
  void publish_report();
  void poll() const;

  const Game& game_;
  const TrainingConfig& config_;
  RunDirectory& run_;
  int threads_;
  Cluster* cluster_;  // Null on one machine.
  Learner learner_;
  ReplayWindow window_;
  std::vector<TestPosition> graded_;
  Progress progress_;
  Stopwatch watch_;
  Stopwatch since_report_;
  std::optional<double> most_seconds_;
};

}  // namespace qubic
