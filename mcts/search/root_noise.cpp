#include "mcts/search/root_noise.h"

#include "engine/tactics/move_scores.h"

namespace qubic {

PerMove<float> with_noise(PerMove<float> priors, MoveSet moves, float share, Rng rng,
                          const PerMove<float>& lean) {
  // Log-normal weights put most of the noise on a few moves, as a sparse Dirichlet does.
  constexpr double kSpread = 2;
  PerMove<float> logits;
  for (const Move move : moves)
    logits[move] = lean[move] + static_cast<float>(kSpread * rng.normal());
  const PerMove<float> noise = softmax(logits, moves);
  for (const Move move : moves) priors[move] += share * (noise[move] - priors[move]);
  return priors;
}

PerMove<float> lean_of_noise(const Game& game, const Position& position) {
  constexpr int kMostCellsWithoutLean = 64;
  constexpr float kLean = 0.4F;  // In Gomoku 0.25 is as good as 0.5, and 1.5 is 60 Elo worse.
  if (game.rules().gravity || game.board().cell_count() <= kMostCellsWithoutLean) return {};
  PerMove<float> logits = line_count_logits(game, position);
  for (float& logit : logits.values) logit *= kLean;
  return logits;
}

}  // namespace qubic
