#pragma once

#include <memory>

#include "engine/evaluator/evaluator.h"
#include "mcts/network/model.h"

namespace qubic {

// Runs the model one position at a time and without allocating. It copies the weights.
// Its `evaluate` throws Failure if they give NaN or infinity.
std::unique_ptr<Evaluator> make_line_network(const Game& game, const Model& model);

}  // namespace qubic
