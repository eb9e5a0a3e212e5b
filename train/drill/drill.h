#pragma once

#include <optional>
#include <span>

#include "support/core/monitor.h"
#include "train/config/config.h"
#include "train/data/replay_window.h"
#include "train/learner/learner.h"

// A drill trains a network on the mistakes that audits find in its play with no search, until one
// audit proves that it wins as the first player.

namespace qubic {

struct DrillOrder {
  const Game& game;
  const TrainingConfig& config;
  const ReplayWindow& window;  // Not empty.
  Path state_file;             // Saved after each round, and resumed if it is there.
  double most_seconds = 0;     // Over all its sittings.
  int threads = 1;
  const ReferenceNetwork* on_device = nullptr;
};

struct DrillResult {
  bool proved = false;
  std::optional<Checkpoint> drilled;  // Nothing if it gave up, since half a drill can do harm.
  double earlier_seconds = 0;         // Spent before it was resumed.
};

// Notes each round. Throws Stopped.
DrillResult drill(const DrillOrder& order, const Checkpoint& start, const Monitor& monitor);

// Whether a drill whose rounds found these numbers of mistakes should give up.
bool is_not_getting_there(std::span<const std::int64_t> mistakes);

}  // namespace qubic
