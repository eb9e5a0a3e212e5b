#pragma once

#include <optional>

#include "eval/positions/position_file.h"
#include "support/core/monitor.h"
#include "train/data/replay_window.h"
#include "train/rating/rater.h"
#include "train/run/run_directory.h"
#include "train/run/timetable.h"
#include "train/run/training.h"

namespace qubic {

// The training loop. In iteration k one thread learns from the shards up to k, while the others
// play shard k + 1 with the weights of k - 1. Both start from the last checkpoint, so a resumed run
// repeats an uninterrupted one, and players that run out of games help the learner.
class Trainer {
 public:
  // Given a timetable, it changes the games an iteration to keep to it.
  Trainer(const Game& game, const TrainingOrder& order, RunDirectory& run, Timetable* timetable,
          const Monitor& monitor, Monitor in_time);

  // Trains to the configured iteration, or until `in_time` stops it. Throws Stopped if `monitor`
  // does.
  void train();

 private:
  void fill_window();
  void iterate(int iteration);
  double play_and_publish(int iteration, const std::function<void(Helpers&)>& meanwhile);
  Shard add_to_window(int iteration);
  Checkpoint learn(int iteration, MetricsRow& row, Helpers& helpers);
  double drill_last(Checkpoint& learned,
                    MetricsRow& row);  // Returns its earlier sittings' seconds.
  Checkpoint checked(Checkpoint learned, MetricsRow& row);
  void check_and_measure(const Model& model, MetricsRow& row);
  void measure_strength(const Model& model, MetricsRow& row) const;
  void rate_what_is_due();
  void keep_to_timetable(int iterations_done);
  void publish_report();

  const Game& game_;
  const TrainingOrder& order_;
  const TrainingConfig& config_;
  RunDirectory& run_;
  Timetable* timetable_;
  Monitor monitor_;
  Monitor in_time_;  // Also stops when the time is up.
  std::unique_ptr<ReferenceNetwork> reference_;
  Learner learner_;
  ReplayWindow window_;
  Rater rater_;
  std::vector<TestPosition> graded_;
  std::optional<ProgressMeter> progress_;
  Stopwatch watch_;
  Stopwatch since_report_;
};

}  // namespace qubic
