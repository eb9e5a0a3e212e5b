#pragma once

#include <span>

#include "train/learner/checkpoint.h"
#include "train/learner/reference_network.h"

namespace qubic {

// Muon for the square matrices and AdamW for the other weights. Muon steps along the orthogonal
// matrix nearest to the momentum, so that a matrix learns in all its directions at one pace.
struct OptimiserStep {
  double learning_rate = 0;
  double weight_decay = 0;
  bool uses_muon = true;                        // Otherwise AdamW steps every weight.
  const ReferenceNetwork* on_device = nullptr;  // Muon needs it for a wide network.

  // Moves one tensor's weights and moments. `state.steps` must already count this step, and
  // `gradient`, which is the tensor's alone, is used up. Tensors may be moved at the same time.
  void apply(Checkpoint& state, const Tensor& tensor, std::span<float> gradient) const;
};

}  // namespace qubic
