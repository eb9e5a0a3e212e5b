#pragma once

#include <string>

#include "cli/console/style.h"
#include "play/analysis.h"

namespace qubic {

// The policy as a heat map, the verdict, and a table of the best moves.
std::string findings_text(const Findings& findings, const Style& style, std::size_t most_moves);

}  // namespace qubic
