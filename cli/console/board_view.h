#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/console/style.h"
#include "engine/rules/history.h"

namespace qubic {

inline constexpr std::size_t kScreenColumns = 80;

// A block of text, one string a row.
using Picture = std::vector<std::string>;

// What to show in a cell: three columns wide.
using CellText = std::function<std::string(int cell)>;

// The board with its labels and, under gravity, the numbers of its columns.
Picture draw_board(const Game& game, const Style& style, const CellText& cell_text);

// The marks. The last move is shown as [X] and a finished line as *X*, with or without colour.
CellText mark_text(const History& history, const Style& style);

// Side by side, in as many rows as the screen's width needs.
Picture arranged(const std::vector<Picture>& panels);
std::string to_text(const Picture& picture);

}  // namespace qubic
