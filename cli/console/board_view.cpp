#include "cli/console/board_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/rules/notation.h"
#include "support/present/table.h"

namespace qubic {
namespace {

std::string row_text(const Board& board, int layer, int row, const CellText& cell_text,
                     std::string_view separator = "") {
  std::string text;
  for (int column = 0; column < board.size(); ++column) {
    if (column > 0) text += separator;
    text += cell_text((layer * board.size() + row) * board.size() + column);
  }
  return text;
}

std::string column_numbers(const Board& board, std::string_view separator = "") {
  return row_text(
      board, 0, 0, [](int column) { return fmt::format(" {} ", column + 1); }, separator);
}

Picture draw_flat(const Game& game, const Style& style, const CellText& cell_text) {
  const Board& board = game.board();
  const bool gravity = game.rules().gravity;
  const std::string rule = row_text(board, 0, 0, [](int) { return "---"; }, "+");
  Picture picture{"    " +
                  style.paint(column_numbers(board, " "), gravity ? Colour::kGreen : Colour::kDim)};
  for (int row = 0; row < board.size(); ++row) {
    if (row > 0) picture.push_back("    " + rule);
    const std::string label = gravity ? " " : style.paint(std::to_string(row + 1), Colour::kDim);
    picture.push_back(fmt::format("  {} {}", label, row_text(board, 0, row, cell_text, "|")));
  }
  return picture;
}

// Layers stacked and slanted alike, so that every line of the cube is straight on the screen.
Picture draw_stack(const Game& game, const Style& style, const CellText& cell_text) {
  const Board& board = game.board();
  const bool numbered = !game.rules().gravity;
  Picture picture;
  for (int layer = board.layers() - 1; layer >= 0; --layer) {
    const std::string columns = numbered ? style.paint(column_numbers(board), Colour::kDim) : "";
    picture.push_back(fmt::format("{:{}}{}", "", board.size() + 11, columns));
    for (int row = 0; row < board.size(); ++row) {
      const std::string name = row == 0 ? fmt::format("Layer {}", layer + 1) : "";
      const std::string label = numbered ? style.paint(std::to_string(row + 1), Colour::kDim) : " ";
      picture.push_back(fmt::format("{:{}}{} /{}/", name, 7 + board.size() - row, label,
                                    row_text(board, layer, row, cell_text)));
    }
  }
  return picture;
}

// Two layers face on, over a slanted floor.
Picture draw_tic_tac_pro(const Board& board, const CellText& cell_text) {
  Picture picture;
  for (const int layer : {2, 1}) {
    picture.emplace_back();
    for (int row = 0; row < 3; ++row) {
      const char* const name = row != 1 ? "" : layer == 2 ? "Top" : "Middle";
      picture.push_back(fmt::format("{:8}|{}|", name, row_text(board, layer, row, cell_text, "|")));
    }
  }
  const auto floor = [&](int row) { return row_text(board, 0, row, cell_text, "/"); };
  picture.insert(picture.end(),
                 {"          ____________", "         /" + floor(0) + "/|",
                  "Bottom  /" + floor(1) + "/ |", "       /" + floor(2) + "/  /",
                  "      /___/___/___/  /", "      |   |   |   | /", "      |___|___|___|/"});
  return picture;
}

Picture draw_moves_grid(const Board& board, const Style& style) {
  const auto number = [&](int cell) { return fmt::format("{:>2} ", cell + 1); };
  Picture picture{
      "", style.paint(fmt::format("{:^{}}", "Moves", 4 * board.size() - 1), Colour::kGreen)};
  for (int row = 0; row < board.size(); ++row) {
    picture.push_back(style.paint(row_text(board, 0, row, number, "|"), Colour::kGreen));
  }
  return picture;
}

}  // namespace

Picture draw_board(const Game& game, const Style& style, const CellText& cell_text) {
  const Rules& rules = game.rules();
  if (rules.dimensions == 2) return draw_flat(game, style, cell_text);
  if (!rules.gravity) return draw_stack(game, style, cell_text);
  return side_by_side(rules.size == 3 ? draw_tic_tac_pro(game.board(), cell_text)
                                      : draw_stack(game, style, cell_text),
                      draw_moves_grid(game.board(), style));
}

CellText mark_text(const History& history, const Style& style) {
  return [history, style](int cell) {
    const Game& game = history.game();
    const char letter = letter_at(game, history.position(), cell);
    if (letter == '.') return style.paint(" . ", Colour::kDim);
    if ((game.finished_lines(history.position()) & bit(cell)) != 0) {
      return style.paint("*" + marker(letter) + "*", Colour::kRed);
    }
    if (!history.moves().empty() && game.cell_of(history.moves().back()) == cell) {
      return style.paint("[" + marker(letter) + "]", Colour::kYellow);
    }
    return style.paint(" " + marker(letter) + " ", letter);
  };
}

Picture side_by_side(const Picture& left, const Picture& right) {
  constexpr std::size_t kGap = 3;
  std::size_t width = 0;
  for (const std::string& row : left) width = std::max(width, display_width(row));
  Picture both = left;
  both.resize(std::max(left.size(), right.size()));
  for (std::size_t row = 0; row < right.size(); ++row) {
    both[row] += std::string(width + kGap - display_width(both[row]), ' ') + right[row];
  }
  return both;
}

std::string to_text(const Picture& picture) {
  std::string text;
  for (const std::string& row : picture)
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  return text;
}

}  // namespace qubic
