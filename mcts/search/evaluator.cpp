#include "mcts/search/evaluator.h"

#include <Eigen/Core>

namespace qubic {

PerMove<float> softmax(const PerMove<float>& logits, MoveSet moves) {
  using Values = Eigen::Array<float, Move::kCount, 1>;
  // Keeps every move's share above zero, and clear of slow denormal numbers.
  constexpr float kLowestLogit = -30;

  Values mask = Values::Zero();
  Values masked = Values::Constant(std::numeric_limits<float>::lowest());
  for (const Move move : moves) {
    mask[move.index()] = 1;
    masked[move.index()] = logits[move];
  }
  const Values weights = (masked - masked.maxCoeff()).max(kLowestLogit).exp() * mask;
  PerMove<float> shares;
  Eigen::Map<Values>(shares.values.data()) = weights * (1 / weights.sum());
  return shares;
}

}  // namespace qubic
