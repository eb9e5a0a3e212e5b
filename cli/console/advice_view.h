#pragma once

#include <string>

#include "eval/pictures/style.h"
#include "play/coach/advice.h"

namespace qubic {

std::string hint_text(const Game& game, const Hint& hint);

// Both sides' open lines, listed and drawn on the board.
std::string threats_text(const History& history, const Style& style);

// The cells and the direction of the line that ended the game, if one did.
std::string finished_line_text(const Game& game, const Position& position);

// The position and its moves, each as --position takes it.
std::string position_text(const History& history);

}  // namespace qubic
