#pragma once

#include <optional>

#include "cli/console/prompt.h"
#include "cli/console/style.h"
#include "play/coach/review.h"

namespace qubic {

// Shows the review, and lets the person go through the game. If they choose to play on, returns
// after how many plies.
std::optional<std::size_t> step_through(const Review& review, Style style, Prompt& prompt);

}  // namespace qubic
