#pragma once

#include <memory>

#include "engine/evaluator/evaluator.h"
#include "mcts/network/model.h"

namespace qubic {

// The network's equations in plain loops over floats, for the widths that have no kernels. It lets
// a model that LibTorch has trained play wherever LibTorch is absent. It copies the weights, and
// its `evaluate` throws UnusableWeights if they give NaN or infinity.
std::unique_ptr<Evaluator> make_wide_network(const Game& game, const Model& model);

}  // namespace qubic
