#pragma once

#include <set>
#include <string>

#include "train/run/run_directory.h"
#include "train/run/timetable.h"
#include "train/self_play/shard_player.h"

// Chooses a run's sizes, so that it ends in a given time on this machine.

namespace qubic {

// The wish for a run of a given length.
struct Sizing {
  double seconds = 0;
  std::set<std::string> named_keys;  // Those that the user has chosen, and sizing leaves alone.

  // Throws InputError for a time out of range, or if the settings fix the run's length too.
  static Sizing read(double seconds, const Settings& settings);

  // The config, with the sizes that a stored run has been given.
  TrainingConfig with_sizes_of(const TrainingConfig& stored, TrainingConfig config) const;

  // Whether the run was sized for this very time, and stopped before its end.
  bool is_under_way(const RunDirectory& run) const;

  // These play a few games to find the machine's speed. They throw Stopped, or InputError if the
  // time is too short even for that.
  TrainingConfig for_new_run(TrainingConfig config, const Timetable& timetable,
                             const ShardCrew& crew, const Monitor& monitor) const;
  TrainingConfig for_going_on(const RunDirectory& run, const Timetable& timetable,
                              const ShardCrew& crew, const Monitor& monitor) const;
};

}  // namespace qubic
