#pragma once

#include <string>
#include <vector>

#include "train/report/reported_run.h"

namespace qubic {

// A few plain sentences: what the run did and gained, whether it was still improving, how it does
// against its opponents, and what is proved of it.
std::vector<std::string> verdict_on(const ReportedRun& run);

// For a run that is in this directory: a line for a shell, or one of Python for a custom network.
std::string command_to_play(const ReportedRun& run, const Path& directory,
                            const std::string& program = "qubic");

// Nothing if the game itself is the ceiling.
std::optional<std::string> command_to_train_on(const ReportedRun& run, const Path& directory,
                                               const std::string& program = "qubic");

}  // namespace qubic
