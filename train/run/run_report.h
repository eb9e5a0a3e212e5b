#pragma once

#include <string>
#include <vector>

#include "train/run/stored_run.h"

namespace qubic {

// One self-contained HTML page, with the curves of all the runs overlaid. Throws InputError.
std::string run_report(const std::vector<RunPaths>& runs);

}  // namespace qubic
