#pragma once

#include <vector>

#include "eval/positions/position_file.h"
#include "train/stored_run/stored_run.h"

namespace qubic {

// The solved positions on which a run is graded. They are found once and then kept with the run.
std::vector<TestPosition> graded_positions(const Game& game, const TrainingConfig& config,
                                           const RunPaths& paths, int threads,
                                           const Monitor& monitor);

}  // namespace qubic
