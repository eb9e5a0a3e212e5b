#include "eval/pictures/board_view.h"

#include <algorithm>

#include "engine/notation/notation.h"

namespace qubic {
namespace {

constexpr int kColumnsPerPanel = 16;

struct Columns {
  int first;
  int end;
};

Columns all_columns(const Board& board) { return {0, board.columns()}; }

// A board wider than the screen is cut into strips.
std::vector<Columns> strips(const Board& board) {
  std::vector<Columns> all;
  for (int first = 0; first < board.columns(); first += kColumnsPerPanel)
    all.push_back({first, std::min(first + kColumnsPerPanel, board.columns())});
  return all;
}

// Layers are counted on from one cube to the next.
int first_cell_of(const Board& board, int layer) { return layer * board.rows() * board.columns(); }

std::string row_text(const Board& board, int layer, int row, Columns columns,
                     const CellText& cell_text, std::string_view separator = "") {
  std::string text;
  for (int column = columns.first; column < columns.end; ++column) {
    if (column > columns.first) text += separator;
    text += cell_text(first_cell_of(board, layer) + row * board.columns() + column);
  }
  return text;
}

std::string number_text(int from_zero) {
  return fmt::format("{:<3}", fmt::format("{:>2}", from_zero + 1));
}

// Where a row's line meets a column's, with half of the way to each neighbour.
std::string crossing_at(const Board& board, int cell) {
  constexpr std::array<std::array<const char*, 3>, 3> kCrossings{
      {{" ┌─", "─┬─", "─┐ "}, {" ├─", "─┼─", "─┤ "}, {" └─", "─┴─", "─┘ "}}};
  const auto part = [](int at, int side) { return at == 0 ? 0 : at < side - 1 ? 1 : 2; };
  const auto [cube, layer, row, column] = board.coordinates(cell);
  return kCrossings[part(row, board.rows())][part(column, board.columns())];
}

Picture draw_flat(const Game& game, Columns columns, const Style& style,
                  const CellText& cell_text) {
  const Board& board = game.board();
  const bool gravity = game.rules().gravity;
  const bool ruled = style.layout() == Layout::kStacked && 2 * board.rows() <= kMostPictureRows &&
                     !is_drawn_on_lines(game);
  const std::string rule = row_text(board, 0, 0, columns, [](int) { return "---"; }, "+");
  const std::string_view between = is_drawn_on_lines(game) ? "" : "|";
  const auto column_text = [&](int column) {
    return fmt::format("{:<3}", fmt::format("{:>2}", format_column(game, column)));
  };
  Picture picture{
      "    " + style.paint(row_text(board, 0, 0, columns, column_text, between.empty() ? "" : " "),
                           gravity ? Colour::kGreen : Colour::kDim)};
  for (int row = 0; row < board.rows(); ++row) {
    if (row > 0 && ruled) picture.push_back("    " + rule);
    const std::string label =
        gravity ? "   " : style.paint(fmt::format("{:>3}", row + 1), Colour::kDim);
    picture.push_back(
        fmt::format("{} {}", label, row_text(board, 0, row, columns, cell_text, between)));
  }
  if (is_drawn_on_lines(game) && !game.rules().wild)
    picture.push_back(style.paint("     X is Black, and O is White.", Colour::kDim));
  return picture;
}

// Layers stacked and slanted alike, so that every line of the box is straight on the screen.
Picture draw_stack(const Game& game, const Style& style, const CellText& cell_text) {
  const Board& board = game.board();
  const bool numbered = !game.rules().gravity;
  const Columns columns = all_columns(board);
  Picture picture;
  for (int layer = board.layers() - 1; layer >= 0; --layer) {
    const std::string numbers =
        numbered ? style.paint(row_text(board, 0, 0, columns, number_text), Colour::kDim) : "";
    picture.push_back(fmt::format("{:{}}{}", "", board.rows() + 11, numbers));
    for (int row = 0; row < board.rows(); ++row) {
      const std::string name = row == 0 ? fmt::format("Layer {}", layer + 1) : "";
      const std::string label = numbered ? style.paint(std::to_string(row + 1), Colour::kDim) : " ";
      picture.push_back(fmt::format("{:{}}{} /{}/", name, 7 + board.rows() - row, label,
                                    row_text(board, layer, row, columns, cell_text)));
    }
  }
  return picture;
}

bool fits_as_stack(const Board& board) {
  return board.cubes() == 1 && board.layers() * (board.rows() + 1) <= kMostPictureRows &&
         std::max({board.layers(), board.rows(), board.columns()}) <= 9;
}

// One layer seen from above.
Picture draw_layer(const Game& game, int layer, Columns columns, const Style& style,
                   const CellText& cell_text) {
  const Board& board = game.board();
  const bool numbered = !game.rules().gravity;
  const std::string_view gap = board.columns() > 9 ? " " : "";
  Picture picture{(board.cubes() > 1 ? " " : "    ") +
                  layer_title(game, first_cell_of(board, layer))};
  if (numbered)
    picture.push_back("   " +
                      style.paint(row_text(board, 0, 0, columns, number_text, gap), Colour::kDim));
  for (int row = 0; row < board.rows(); ++row) {
    const std::string label =
        numbered ? style.paint(fmt::format("{:>2}", row + 1), Colour::kDim) : "  ";
    picture.push_back(
        fmt::format("{}|{}|", label, row_text(board, layer, row, columns, cell_text, gap)));
  }
  return picture;
}

// Two layers face on, over a slanted floor.
Picture draw_tic_tac_pro(const Board& board, const CellText& cell_text) {
  const Columns columns = all_columns(board);
  Picture picture;
  for (const int layer : {2, 1}) {
    picture.emplace_back();
    for (int row = 0; row < 3; ++row) {
      const char* const name = row != 1 ? "" : layer == 2 ? "Top" : "Middle";
      picture.push_back(
          fmt::format("{:8}|{}|", name, row_text(board, layer, row, columns, cell_text, "|")));
    }
  }
  const auto floor = [&](int row) { return row_text(board, 0, row, columns, cell_text, "/"); };
  picture.insert(picture.end(),
                 {"          ____________", "         /" + floor(0) + "/|",
                  "Bottom  /" + floor(1) + "/ |", "       /" + floor(2) + "/  /",
                  "      /___/___/___/  /", "      |   |   |   | /", "      |___|___|___|/"});
  return picture;
}

Picture draw_moves_grid(const Board& board, int cube, Columns columns, const Style& style) {
  const auto stack_text = [&](int cell) { return number_text(board.stack(cell)); };
  Picture picture{style.paint(fmt::format("{:^{}}", "Moves", 4 * (columns.end - columns.first) - 1),
                              Colour::kGreen)};
  for (int row = 0; row < board.rows(); ++row)
    picture.push_back(style.paint(
        row_text(board, cube * board.layers(), row, columns, stack_text, "|"), Colour::kGreen));
  return picture;
}

std::vector<Picture> draw_panels(const Game& game, int cube, const Style& style,
                                 const CellText& cell_text) {
  const Board& board = game.board();
  const bool gravity = game.rules().gravity;
  std::vector<Picture> panels;
  if (board.layers() > 1 && style.layout() == Layout::kStacked && fits_as_stack(board)) {
    const bool is_small_cube = gravity && board.sides() == Coordinates{1, 3, 3, 3};
    panels.push_back(is_small_cube ? draw_tic_tac_pro(board, cell_text)
                                   : draw_stack(game, style, cell_text));
    if (!gravity) return panels;
    Picture& moves = panels.emplace_back(draw_moves_grid(board, cube, all_columns(board), style));
    moves.emplace(moves.begin());
    return panels;
  }
  for (const Columns columns : strips(board)) {
    for (int layer = 0; layer < board.layers(); ++layer)
      panels.push_back(board.layers() == 1 ? draw_flat(game, columns, style, cell_text)
                                           : draw_layer(game, cube * board.layers() + layer,
                                                        columns, style, cell_text));
    if (gravity && board.layers() > 1)
      panels.push_back(draw_moves_grid(board, cube, columns, style));
  }
  return panels;
}

}  // namespace

Picture draw_board(const Game& game, const Style& style, const CellText& cell_text) {
  Picture whole;
  for (int cube = 0; cube < game.board().cubes(); ++cube)
    std::ranges::move(arranged(draw_panels(game, cube, style, cell_text)),
                      std::back_inserter(whole));
  return whole;
}

CellText mark_text(const History& history, const Style& style) {
  return [history, style](int cell) {
    const Game& game = history.game();
    const char letter = letter_at(game, history.position(), cell);
    if (letter == '.')
      return style.paint(is_drawn_on_lines(game) ? crossing_at(game.board(), cell) : " . ",
                         Colour::kDim);
    if ((game.finished_lines(history.position()) & bit(cell)) != 0) {
      return style.paint("*" + marker(letter) + "*", Colour::kRed);
    }
    if (!history.moves().empty() && game.cell_of(history.moves().back()) == cell) {
      return style.paint("[" + marker(letter) + "]", Colour::kYellow);
    }
    return style.paint(" " + marker(letter) + " ", letter);
  };
}

}  // namespace qubic
