#include "engine/evaluator/evaluator.h"

#include <Eigen/Core>

namespace qubic {

PerMove<float> softmax(const PerMove<float>& logits, MoveSet moves, float temperature) {
  using Values = Eigen::Array<float, kWordBits, 1>;
  // Keeps every move's share above zero, and clear of slow denormal numbers.
  constexpr float kLowestLogit = -30;

  PerMove<float> shares;
  float highest = std::numeric_limits<float>::lowest();
  int end = 0;
  for (const Move move : moves) {
    shares[move] = 1;
    highest = std::max(highest, logits[move]);
    end = move.index() + 1;
  }
  // Most boards need only the first stretch of values.
  const auto stretch = [&](int start) { return Values::Map(&shares.values[start]); };
  float total = 0;
  for (int start = 0; start < end; start += kWordBits) {
    const Values weights =
        (Values::Map(&logits.values[start]) / temperature - highest / temperature)
            .min(0.0F)
            .max(kLowestLogit)
            .exp() *
        stretch(start);
    stretch(start) = weights;
    total += weights.sum();
  }
  for (int start = 0; start < end; start += kWordBits) stretch(start) *= 1 / total;
  return shares;
}

}  // namespace qubic
