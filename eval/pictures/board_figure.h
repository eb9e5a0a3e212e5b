#pragma once

#include <functional>
#include <string>

#include "engine/rules/game.h"

namespace qubic {

struct CellFigure {
  std::string text;
  std::string_view colour = "#fff";
  double opacity = 1;
};

// An SVG of the board, with the layers side by side, bottom first.
std::string board_figure(const std::string& title, const Game& game,
                         const std::function<CellFigure(int cell)>& figure_of);

// Its marks, under a title that says whose move it is or how the game has ended.
std::string position_figure(const Game& game, const Position& position);

}  // namespace qubic
