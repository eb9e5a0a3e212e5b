#pragma once

#include <span>

#include "train/learner/learner.h"

namespace qubic {

// The largest difference between LibTorch's and Eigen's chances and move probabilities.
double backend_disagreement(const Game& game, const Learner& learner, Evaluator& network,
                            std::span<const Position> positions);

// Throws Failure unless the search will see the network that was trained.
void check_export(const Game& game, const Learner& learner, Evaluator& network,
                  std::span<const Position> positions);

}  // namespace qubic
