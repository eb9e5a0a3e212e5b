#pragma once

#include "support/core/monitor.h"
#include "train/data/replay_window.h"
#include "train/learner/learner.h"
#include "train/run/config.h"

namespace qubic {

// Trains a network on the mistakes that audits find in its play with no search, until one proves
// that it wins as the first player, or the config's rounds are spent. Returns whether one did, and
// notes each round. The window must not be empty. Throws Stopped.
bool drill(const Game& game, const TrainingConfig& config, const ReplayWindow& window,
           Learner& learner, int threads, const Monitor& monitor);

}  // namespace qubic
