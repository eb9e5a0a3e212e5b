#pragma once

#include <optional>

#include "support/core/stopwatch.h"
#include "train/config/config.h"

namespace qubic {

// Keeps one sitting of a run to the time that was asked for. Its clock starts when it is made.
class Timetable {
 public:
  explicit Timetable(double seconds) : seconds_(seconds) {}

  double seconds() const { return seconds_; }
  double seconds_left() const { return seconds_ - seconds_used(); }

  // So many of the seconds that have passed are not to count.
  void leave_out(double seconds) { left_out_ += seconds; }

  // Until the last iteration should be learned, which leaves room for what follows it.
  double seconds_left_to_train(const TrainingConfig& config) const;

  // The most that each of the other parts may take.
  double seconds_for_drill() const;
  double seconds_for_evaluation(const TrainingConfig& config) const;
  double seconds_for_closing() const;

  // Few enough for the closing tournament to play some games in its time.
  int closing_simulations(const TrainingConfig& config) const;

  // Takes note of an iteration's time, in which it played some games and learned from others.
  void record(double seconds, int games_played, int games_learned);

  // If the run would miss its time: the games an iteration, from `first_unplayed` on, that meet it.
  std::optional<int> better_games(const TrainingConfig& config, int iterations_done,
                                  int first_unplayed) const;

 private:
  double seconds_used() const { return watch_.seconds() - left_out_; }
  double seconds_a_game() const { return recent_seconds_ / recent_games_; }

  double seconds_;
  Stopwatch watch_;
  double left_out_ = 0;
  double recent_seconds_ = 0;
  double recent_games_ = 0;
};

}  // namespace qubic
