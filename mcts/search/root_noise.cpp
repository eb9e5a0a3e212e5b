#include "mcts/search/root_noise.h"

namespace qubic {

PerMove<float> with_noise(PerMove<float> priors, MoveSet moves, float share, Rng rng) {
  // Log-normal weights put most of the noise on a few moves, as a sparse Dirichlet does.
  constexpr double kSpread = 2;
  PerMove<float> logits;
  for (const Move move : moves) logits[move] = static_cast<float>(kSpread * rng.normal());
  const PerMove<float> noise = softmax(logits, moves);
  for (const Move move : moves) priors[move] += share * (noise[move] - priors[move]);
  return priors;
}

}  // namespace qubic
