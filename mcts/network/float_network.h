#pragma once

#include <memory>

#include "engine/evaluator/evaluator.h"
#include "mcts/network/model.h"

namespace qubic {

// The model as the learner sees it, in floats and with nothing rounded. It copies the weights.
// Its `evaluate` throws UnusableWeights if they give NaN or infinity.
std::unique_ptr<Evaluator> make_float_network(const Game& game, const Model& model);

}  // namespace qubic
