#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/evaluator/evaluator.h"
#include "mcts/network/model.h"

namespace qubic {

// The instruction sets for which the network has kernels. All give the same answers, to the bit.
enum class Instructions : std::uint8_t { kPortable, kAvx2, kAvxVnni, kAvx512Vnni };

std::string_view name_of(Instructions instructions);

// Those that this build can run on this processor, the fastest last.
std::vector<Instructions> available_instructions();

// Runs the model in integers, one position at a time and without allocating. It copies the weights.
// Throws UnusableWeights, here or in `evaluate`, if they are not numbers or are far too large.
// A wide model runs in floats instead.
std::unique_ptr<Evaluator> make_line_network(
    const Game& game, const Model& model,
    Instructions instructions = available_instructions().back());

}  // namespace qubic
