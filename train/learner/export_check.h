#pragma once

#include <span>

#include "train/learner/reference_network.h"

namespace qubic {

// The largest difference between the search's and the reference's chances and move probabilities.
double backend_disagreement(const Game& game, const Model& model, const ReferenceNetwork& reference,
                            std::span<const Position> positions);

// Throws Failure unless they agree.
void check_export(const Game& game, const Model& model, const ReferenceNetwork& reference,
                  std::span<const Position> positions);

}  // namespace qubic
