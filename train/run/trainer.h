#pragma once

#include <deque>
#include <optional>

#include "eval/positions/position_file.h"
#include "support/core/monitor.h"
#include "train/run/run_directory.h"
#include "train/run/timetable.h"
#include "train/run/trained_game.h"

namespace qubic {

// The training loop. In iteration k one thread learns from the shards up to k, while the others
// play shard k + 1 with the weights of k - 1. Both start from the last checkpoint, so a resumed run
// repeats an uninterrupted one, and players that run out of games help the learner. With
// `also_games`, every game has its own shard k, and each batch mixes them.
class Trainer {
 public:
  // Given a timetable, it changes the games an iteration to keep to it.
  Trainer(const TrainingOrder& order, RunDirectory& run, Timetable* timetable,
          const Monitor& monitor, Monitor in_time);

  // Trains to the configured iteration, or until `in_time` stops it. Throws Stopped if `monitor`
  // does.
  void train();

 private:
  using Rows = std::vector<MetricsRow>;  // Of one iteration, by game.

  void fill_windows();
  void iterate(int iteration);
  void play_and_publish(int iteration, const std::function<void(Helpers&)>& meanwhile);
  Checkpoint learn(int iteration, Rows& rows, Helpers& helpers);
  double drill_last(Checkpoint& learned, Rows& rows);  // Returns its earlier sittings' seconds.
  Checkpoint checked(Checkpoint learned, Rows& rows) const;
  void measure_strength(const Model& model, MetricsRow& row) const;
  std::int64_t games_of_self_play(int iterations) const;
  void rate_what_is_due();
  void keep_to_timetable(int iterations_done);
  void publish_report();

  const TrainingOrder& order_;
  const TrainingConfig& config_;
  RunDirectory& run_;
  Timetable* timetable_;
  Monitor monitor_;
  Monitor in_time_;  // Also stops when the time is up.
  std::deque<TrainedGame> games_;
  TrainedGame& first_;  // The config's `game`, which alone meets opponents and is drilled.
  std::unique_ptr<AbstractLearner> learner_;
  std::vector<TestPosition> graded_;
  std::optional<ProgressMeter> progress_;
  Stopwatch watch_;
  Stopwatch since_report_;
  double report_seconds_ = 0;
};

}  // namespace qubic
