#pragma once

#include "train/report/run_groups.h"

namespace qubic {

// The HTML page on groups of runs.
std::string comparison_report(const Comparison& compared);

// Writes the page's data as CSV, and its charts as SVG under charts/. Throws InputError, with
// nothing written, if another file is in the way.
void export_comparison(const Comparison& compared, const Path& directory);

// Asks that of the tables ahead of time.
void require_room_for_comparison(const Path& directory);

}  // namespace qubic
