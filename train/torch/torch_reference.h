#pragma once

#include "train/learner/reference_network.h"

namespace qubic {

// Throws InputError, with the reason, if training cannot use the device.
void check_torch_device(const std::string& device);

// The network in LibTorch, on one thread. A ReferenceFactory.
std::unique_ptr<ReferenceNetwork> make_torch_reference(const Game& game, const Model& model,
                                                       const std::string& device);

}  // namespace qubic
