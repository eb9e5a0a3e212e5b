#include "eval/pictures/board_figure.h"

#include <algorithm>

#include "engine/notation/notation.h"
#include "support/present/svg.h"

namespace qubic {
namespace {

std::string state_in_words(const Game& game, const Position& position) {
  const std::optional<Outcome> outcome = game.outcome(position);
  if (outcome == Outcome::kDraw) return "A draw";
  const Player player = outcome == Outcome::kLoss ? other(position.mover()) : position.mover();
  const std::string name = game.rules().wild ? fmt::format("Player {}", index_of(player) + 1)
                                             : marker(letter_of(game, player));
  return fmt::format("{} {}", name, outcome ? "has won" : "to move");
}

}  // namespace

std::string board_figure(const std::string& title, const Game& game,
                         const std::function<CellFigure(int cell)>& figure_of) {
  constexpr Svg::Spot kCorner{10, 52};
  const Board& board = game.board();
  constexpr double kWidth = Svg::kUsualWidth;
  constexpr double kSide = 30;
  const double layer_width = kSide * (board.columns() + 0.5);
  const double layer_height = kSide * (board.rows() + 1);
  const int layers_across = std::max(1, static_cast<int>(kWidth / layer_width));
  const auto corner_of = [&](int cell) {
    const auto [cube, layer, row, column] = board.coordinates(cell);
    const int down = (cube * board.layers() + layer) / layers_across;
    const int across = (cube * board.layers() + layer) % layers_across;
    return Svg::Spot{kCorner.x + layer_width * across + kSide * column,
                     kCorner.y + layer_height * down + kSide * row};
  };

  Svg svg(title);
  for (const int cell : BitsOf{board.all_cells()}) {
    const auto [cube, layer, row, column] = board.coordinates(cell);
    const Svg::Spot corner = corner_of(cell);
    if (row == 0 && column == 0 && board.layers() > 1)
      svg.text({corner.x, corner.y - 12}, "start", layer_title(game, cell));
    const auto [text, colour, opacity] = figure_of(cell);
    svg.square(corner, kSide, colour, opacity);
    if (!text.empty()) svg.text({corner.x + kSide / 2, corner.y + kSide / 2}, "middle", text);
  }
  return svg.finish(std::max(kWidth, kCorner.x + layer_width),
                    corner_of(board.cell_count() - 1).y + kSide + 12);
}

std::string position_figure(const Game& game, const Position& position) {
  const Bitboard finished = game.finished_lines(position);
  return board_figure(state_in_words(game, position), game, [&](int cell) -> CellFigure {
    const char letter = letter_at(game, position, cell);
    if (letter == '.') return {};
    return {marker(letter), letter == 'x' ? "#e69f00" : "#56b4e9",
            (finished & bit(cell)) != 0 ? 1 : 0.45};
  });
}

}  // namespace qubic
