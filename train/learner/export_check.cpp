#include "train/learner/export_check.h"

#include <algorithm>
#include <cmath>

#include "mcts/network/float_network.h"
#include "support/core/error.h"

namespace qubic {

double backend_disagreement(const Game& game, const Model& model, const ReferenceNetwork& reference,
                            std::span<const Position> positions) {
  const std::vector<Evaluation> expected = reference.evaluate(model.weights, positions);
  const auto network = make_float_network(game, model);
  float worst = 0;
  const auto compare = [&](float one, float other) {
    worst = std::isnan(one - other) ? 1 : std::max(worst, std::abs(one - other));
  };
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Evaluation exported = network->evaluate(positions[i]);
    compare(exported.chances.win, expected[i].chances.win);
    compare(exported.chances.draw, expected[i].chances.draw);
    const MoveSet moves = game.legal_moves(positions[i]);
    const PerMove<float> one = softmax(exported.logits, moves);
    const PerMove<float> other = softmax(expected[i].logits, moves);
    for (const Move move : moves) compare(one[move], other[move]);
  }
  return worst;
}

void check_export(const Game& game, const Model& model, const ReferenceNetwork& reference,
                  std::span<const Position> positions) {
  constexpr double kTolerance = 1e-4;
  const double disagreement = backend_disagreement(game, model, reference, positions);
  if (disagreement > kTolerance) {
    throw Failure(
        "LibTorch and the search differ by {:.2g} on the new weights, which happens when "
        "training diverges. The last good model is kept; begin a new run with a lower "
        "training.learning_rate",
        disagreement);
  }
}

}  // namespace qubic
