#pragma once

#include <string>

#include "eval/pictures/style.h"
#include "play/coach/review.h"

namespace qubic {

// A graph of the chances through the game, and a table of the mistakes.
std::string review_summary(const Review& review, const Style& style);

// The board after this many plies, and what to think of the last of them.
std::string review_screen(const Review& review, std::size_t plies, const Style& style);

}  // namespace qubic
