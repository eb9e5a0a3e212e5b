#pragma once

#include "train/report/run_groups.h"
#include "train/sweep/sweep_order.h"

namespace qubic {

// Plays each group's final models against the other groups' of the same seed, each as its own
// evaluations measure it. Of many groups, the first plays the rest. Throws Stopped.
std::vector<GroupMatch> play_group_matches(const Game& game, const std::vector<RunGroup>& groups,
                                           const SweepOrder& order, const Monitor& monitor);

}  // namespace qubic
