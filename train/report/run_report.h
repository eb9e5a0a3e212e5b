#pragma once

#include <string>

#include "support/system/output.h"
#include "train/report/reported_run.h"

namespace qubic {

// The HTML page on one run.
std::string run_report(const ReportedRun& reported);

// On one run or on several.
bool is_training_report(const Path& file);
inline constexpr Purpose kTrainingReport{"a report on training", is_training_report};

}  // namespace qubic
