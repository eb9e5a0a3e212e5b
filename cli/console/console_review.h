#pragma once

#include <optional>

#include "api/coaching/coaching.h"
#include "cli/console/prompt.h"
#include "eval/pictures/style.h"

namespace qubic {

// Reviews a game. If that takes long, it shows what it knows so far, and lets them stop waiting.
Review review_aloud(const History& history, ReviewJob job, const Style& style,
                    const Prompt& prompt);

// Shows the review, and lets the person go through the game. If they choose to play on, returns
// after how many plies.
std::optional<std::size_t> step_through(const Review& review, Style style, Prompt& prompt);

}  // namespace qubic
