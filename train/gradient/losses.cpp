#include "train/gradient/losses.h"

#include <algorithm>
#include <cmath>

namespace qubic {

void Losses::add(const Sample& sample, const PerMove<float>& priors, Chances chances,
                 double share) {
  const auto surprise = [&](float target, float predicted) {
    constexpr float kLeastChance = 1e-7F;
    return target > 0 ? -share * target * std::log(std::max(predicted, kLeastChance)) : 0;
  };
  for (const auto [move, target] : sample.policy.shares()) policy += surprise(target, priors[move]);
  value += sample.value_weight * (surprise(sample.chances.win, chances.win) +
                                  surprise(sample.chances.draw, chances.draw) +
                                  surprise(sample.chances.loss(), chances.loss()));
}

Losses measure_losses(const Game& game, Evaluator& network, std::span<const Sample> samples) {
  Losses losses;
  for (const Sample& sample : samples) {
    const Evaluation evaluation = network.evaluate(sample.position);
    losses.add(sample, softmax(evaluation.logits, game.legal_moves(sample.position)),
               evaluation.chances, 1 / static_cast<double>(samples.size()));
  }
  return losses;
}

}  // namespace qubic
