#include "engine/evaluator/evaluator.h"

#include <limits>

#include "engine/evaluator/portable_math.h"

namespace qubic {
namespace {

// Keeps every share above zero, and clear of slow denormal numbers.
constexpr float kLowestLogit = -30;

}  // namespace

Chances Chances::from_logits(std::array<float, 3> logits) {
  const float highest = std::ranges::max(logits);
  for (float& logit : logits) logit = portable_exp(std::max(kLowestLogit, logit - highest));
  const float total = logits[0] + logits[1] + logits[2];
  return {logits[0] / total, logits[1] / total};
}

PerMove<float> softmax(const PerMove<float>& logits, MoveSet moves, float temperature) {
  constexpr int kAtOnce = 8;  // As many running sums, whatever the processor's registers hold.
  std::array<float, Move::kCount + kAtOnce> weights;
  std::array<Move, Move::kCount> listed;
  float highest = std::numeric_limits<float>::lowest();
  int count = 0;
  for (const Move move : moves) {
    highest = std::max(highest, logits[move]);
    listed[count] = move;
    weights[count++] = logits[move];
  }
  std::fill_n(&weights[count], kAtOnce, std::numeric_limits<float>::lowest());

  const float sharpness = 1 / temperature;
  std::array<float, kAtOnce> sums{};
  for (int first = 0; first < count; first += kAtOnce) {
    for (int i = 0; i < kAtOnce; ++i) {
      float& weight = weights[first + i];
      sums[i] += weight = portable_exp(std::max(kLowestLogit, (weight - highest) * sharpness));
    }
  }
  float total = 0;
  for (const float sum : sums) total += sum;

  PerMove<float> shares;
  const float each = 1 / total;
  for (int i = 0; i < count; ++i) shares[listed[i]] = weights[i] * each;
  return shares;
}

}  // namespace qubic
