#include "train/gradient/losses.h"

#include <algorithm>
#include <cmath>

namespace qubic {

Sample Sample::turned_by(const Symmetry& symmetry) const {
  PerMove<float> shares;
  for (const auto [move, share] : policy.shares()) shares[symmetry.apply(move)] = share;
  return {symmetry.apply(position), Policy(shares), chances, value_weight};
}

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

Losses measure_losses(const Game& game, BatchEvaluator& network, std::span<const Sample> samples,
                      std::size_t batch) {
  Losses losses;
  for (std::size_t first = 0; first < samples.size(); first += batch) {
    const auto part = samples.subspan(first, std::min(batch, samples.size() - first));
    std::vector<Position> positions(part.size());
    std::ranges::transform(part, positions.begin(), &Sample::position);
    std::vector<Evaluation> evaluations(part.size());
    network.evaluate(positions, evaluations);
    for (std::size_t row = 0; row < part.size(); ++row) {
      losses.add(part[row], softmax(evaluations[row].logits, game.legal_moves(positions[row])),
                 evaluations[row].chances, 1 / static_cast<double>(samples.size()));
    }
  }
  return losses;
}

}  // namespace qubic
