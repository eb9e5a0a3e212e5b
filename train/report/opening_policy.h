#pragma once

#include <string>

#include "mcts/network/model.h"

namespace qubic {

// An SVG of the network's shares for the first move, with the layers side by side, bottom first.
std::string opening_policy(const std::string& title, const Model& model);

}  // namespace qubic
