#include "train/report/opening_policy.h"

#include <algorithm>

#include "engine/notation/notation.h"
#include "mcts/inference/line_network.h"
#include "support/present/svg.h"

namespace qubic {

std::string opening_policy(const std::string& title, const Model& model) {
  constexpr Svg::Spot kCorner{10, 52};
  const Game game(model.rules);
  const Board& board = game.board();
  const MoveSet moves = game.legal_moves({});
  const PerMove<float> priors = softmax(make_line_network(game, model)->evaluate({}).logits, moves);
  std::array<float, kMaxCells> shares{};
  for (const Move move : moves) shares[game.cell_of(move)] += priors[move];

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
    svg.square(corner, kSide, "#e69f00", shares[cell] / std::ranges::max(shares));
    if (shares[cell] >= 0.0005)
      svg.text({corner.x + kSide / 2, corner.y + kSide / 2}, "middle",
               fmt::format("{:.{}f}", 100 * shares[cell], shares[cell] < 0.995 ? 1 : 0));
  }
  return svg.finish(std::max(kWidth, kCorner.x + layer_width),
                    corner_of(board.cell_count() - 1).y + kSide + 12);
}

}  // namespace qubic
