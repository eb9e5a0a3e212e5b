#pragma once

#include "train/report/run_groups.h"

namespace qubic {

// The HTML page on groups of runs.
std::string comparison_report(const Comparison& comparison);

// Writes the page's data as CSV, and its charts as SVG under charts/.
void export_comparison(const Comparison& comparison, const Path& directory);

}  // namespace qubic
