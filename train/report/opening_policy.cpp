#include "train/report/opening_policy.h"

#include <fmt/format.h>

#include <algorithm>

#include "eval/pictures/board_figure.h"
#include "mcts/inference/line_network.h"

namespace qubic {

std::string opening_policy(const std::string& title, const Model& model) {
  const Game game(model.rules);
  const MoveSet moves = game.legal_moves({});
  const PerMove<float> priors = softmax(make_line_network(game, model)->evaluate({}).logits, moves);
  std::array<float, kMaxCells> shares{};
  for (const Move move : moves) shares[game.cell_of(move)] += priors[move];

  return board_figure(title, game, [&](int cell) {
    const float share = shares[cell];
    return CellFigure{
        share < 0.0005 ? "" : fmt::format("{:.{}f}", 100 * share, share < 0.995 ? 1 : 0), "#e69f00",
        share / std::ranges::max(shares)};
  });
}

}  // namespace qubic
