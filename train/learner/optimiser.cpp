#include "train/learner/optimiser.h"

#include <cmath>

#include "train/gradient/orthogonalise.h"

namespace qubic {

void OptimiserStep::apply(Checkpoint& state, const Tensor& tensor,
                          std::span<float> gradient) const {
  constexpr float kFirstDecay = 0.9F;
  constexpr float kSecondDecay = 0.99F;
  constexpr float kEpsilon = 1e-8F;
  const auto own = [&](std::vector<float>& all) { return &all[tensor.offset]; };
  float* const first = own(state.first_moments);
  float* const second = own(state.second_moments);
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    first[i] += (1 - kFirstDecay) * (gradient[i] - first[i]);
    second[i] += (1 - kSecondDecay) * (gradient[i] * gradient[i] - second[i]);
  }

  const std::span<float> direction = gradient;
  if (uses_muon && tensor.is_stepped_by_muon()) {
    for (std::size_t i = 0; i < direction.size(); ++i)
      direction[i] = first[i] + (1 - kFirstDecay) * (gradient[i] - first[i]);
    if (state.model.shape.is_wide()) {
      on_device->orthogonalise(direction);
    } else {
      orthogonalise(direction, tensor.columns);
    }
  } else {
    const auto steps = static_cast<float>(state.steps);
    const float first_scale = 1 / (1 - std::pow(kFirstDecay, steps));
    const float second_scale = 1 / (1 - std::pow(kSecondDecay, steps));
    for (std::size_t i = 0; i < direction.size(); ++i)
      direction[i] = first[i] * first_scale / (std::sqrt(second[i] * second_scale) + kEpsilon);
  }

  float* const weights = own(state.model.weights);
  const auto kept = static_cast<float>(1 - learning_rate * weight_decay);
  const auto rate = static_cast<float>(learning_rate);
  for (std::size_t i = 0; i < direction.size(); ++i)
    weights[i] = kept * weights[i] - rate * direction[i];
}

}  // namespace qubic
