#pragma once

#include <string>
#include <vector>

#include "train/report/reported_run.h"

namespace qubic {

// A few plain sentences: what the run did and gained, whether it was still improving, how it does
// against its opponents, and what is proved of it.
std::vector<std::string> verdict_on(const ReportedRun& run);

// What follows the program's name in a shell, for a run that is in this directory.
std::string words_to_play(const ReportedRun& run, const Path& directory);

// Nothing if the game itself is the ceiling.
std::optional<std::string> words_to_train_on(const ReportedRun& run, const Path& directory);

}  // namespace qubic
