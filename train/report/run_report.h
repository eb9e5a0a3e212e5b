#pragma once

#include <string>

#include "train/run/stored_run.h"

namespace qubic {

// The HTML page on one run. Throws InputError.
std::string run_report(const RunPaths& paths);

}  // namespace qubic
