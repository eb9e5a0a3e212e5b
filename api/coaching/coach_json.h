#pragma once

#include <string>

#include "play/coach/analysis.h"
#include "play/coach/puzzle.h"
#include "play/coach/review.h"
#include "support/documents/json.h"

namespace qubic {

// docs/json.md lists the fields.
Json findings_json(const Findings& findings, const std::string& agent);
Json review_json(const Review& review, const std::string& agent);
Json puzzle_json(const Game& game, const Puzzle& puzzle);

}  // namespace qubic
