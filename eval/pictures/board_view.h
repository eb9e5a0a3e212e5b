#pragma once

#include <functional>
#include <string>

#include "engine/rules/history.h"
#include "eval/pictures/picture.h"
#include "eval/pictures/style.h"

namespace qubic {

// What to show in a cell: three columns wide.
using CellText = std::function<std::string(int cell)>;

// The board with its labels and, under gravity, the numbers of its columns.
Picture draw_board(const Game& game, const Style& style, const CellText& cell_text);

// The marks. The last move is shown as [X] and a finished line as *X*, with or without colour.
CellText mark_text(const History& history, const Style& style);

inline Picture draw_marks(const History& history, const Style& style) {
  return draw_board(history.game(), style, mark_text(history, style));
}

}  // namespace qubic
