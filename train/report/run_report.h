#pragma once

#include <string>

#include "support/system/output.h"
#include "train/run/stored_run.h"

namespace qubic {

// The HTML page on one run. Throws InputError.
std::string run_report(const RunPaths& paths);

// On one run or on several.
bool is_training_report(const Path& file);
inline constexpr Purpose kTrainingReport{"a report on training", is_training_report};

}  // namespace qubic
