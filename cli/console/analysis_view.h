#pragma once

#include <string>

#include "eval/pictures/style.h"
#include "play/coach/analysis.h"

namespace qubic {

// The policy as a heat map, the verdict, and a table of the best moves: `most_moves`, or as many
// as fit the screen.
std::string findings_text(const Findings& findings, const std::string& agent, const Style& style,
                          std::optional<std::size_t> most_moves);

}  // namespace qubic
