#include "train/losses.h"

#include <algorithm>
#include <cmath>

namespace qubic {

Losses measure_losses(const Game& game, Evaluator& network, std::span<const Sample> samples) {
  const auto surprise = [&](float target, float predicted) {
    constexpr double kLeastChance = 1e-7;
    return -target * std::log(std::max<double>(predicted, kLeastChance)) /
           static_cast<double>(samples.size());
  };
  Losses losses;
  for (const auto& [position, policy, chances] : samples) {
    const Evaluation evaluation = network.evaluate(position);
    const MoveSet moves = game.legal_moves(position);
    const PerMove<float> priors = softmax(evaluation.logits, moves);
    for (const Move move : moves) {
      if (policy[move] > 0) losses.policy += surprise(policy[move], priors[move]);
    }
    losses.value += surprise(chances.win, evaluation.chances.win) +
                    surprise(chances.draw, evaluation.chances.draw) +
                    surprise(chances.loss(), evaluation.chances.loss());
  }
  return losses;
}

}  // namespace qubic
