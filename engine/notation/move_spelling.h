#pragma once

#include <optional>
#include <string_view>

#include "engine/rules/game.h"

// What one move's text names on the board, before any position says whether it is legal.

namespace qubic {

struct MoveSpelling {
  int place = 0;             // The cell, or under gravity the stack, from 0.
  std::optional<int> level;  // Under gravity, where the text says how high the mark lands. From 0.
  int mark = 0;              // Under wild, 1 for o.
};

// Nothing unless all of the text is one move of this game, in numbers or in letters.
std::optional<MoveSpelling> spelling_of(const Game& game, std::string_view text);

// Whether this letter names a column, as `a` does the first on a flat board.
bool is_column_letter(const Rules& rules, char letter);

}  // namespace qubic
