#pragma once

#include <string>

#include "train/report/run_groups.h"

// Runs as a report shows them: with names in place of paths and command lines.

namespace qubic {

// Of a config's key, from TOML to TOML.
std::string public_value(const std::string& key, const std::string& value);

ReportedRun with_public_names(ReportedRun run);
Comparison with_public_names(Comparison comparison);

}  // namespace qubic
