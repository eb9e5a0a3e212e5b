#pragma once

#include <ATen/core/grad_mode.h>

#include <cmath>

#include "train/learner/checkpoint.h"
#include "train/learner/orthogonalise.h"
#include "train/torch/tensors.h"

namespace qubic {

// Muon for the square matrices and AdamW for the other weights. Muon steps along the orthogonal
// matrix nearest to the momentum, so that a matrix learns in all its directions at one pace.
// Both are written out, so that their state is plain arrays that outlive any LibTorch release.
class Optimiser {
 public:
  Optimiser(const Checkpoint& checkpoint, double weight_decay, at::Device device)
      : first_moments_(tensor_of(checkpoint.first_moments, device)),
        second_moments_(tensor_of(checkpoint.second_moments, device)),
        matrix_entries_(tensor_of(matrix_entries(checkpoint.model), device)),
        width_(checkpoint.model.shape.width),
        steps_(checkpoint.steps),
        weight_decay_(weight_decay) {}

  void step(at::Tensor& weights, const at::Tensor& gradient, double learning_rate) {
    const at::NoGradGuard no_gradients;
    const auto step = static_cast<double>(++steps_);
    first_moments_.lerp_(gradient, 1 - kFirstDecay);
    second_moments_.lerp_(gradient * gradient, 1 - kSecondDecay);
    const at::Tensor spread =
        (second_moments_ / (1 - std::pow(kSecondDecay, step))).sqrt_() + kEpsilon;
    const at::Tensor direction = first_moments_ / spread.mul_(1 - std::pow(kFirstDecay, step));

    const at::Tensor momentum_ahead = first_moments_.lerp(gradient, 1 - kFirstDecay);
    std::vector<float> matrices = values_of(momentum_ahead.index_select(0, matrix_entries_));
    orthogonalise(matrices, width_);
    direction.index_copy_(0, matrix_entries_, tensor_of(matrices, direction.device()));
    weights.mul_(1 - learning_rate * weight_decay_).sub_(direction, learning_rate);
  }

  void save_to(Checkpoint& checkpoint) const {
    checkpoint.first_moments = values_of(first_moments_);
    checkpoint.second_moments = values_of(second_moments_);
    checkpoint.steps = steps_;
  }

 private:
  static constexpr double kFirstDecay = 0.9;
  static constexpr double kSecondDecay = 0.99;
  static constexpr double kEpsilon = 1e-8;

  static std::vector<std::int64_t> matrix_entries(const Model& model) {
    std::vector<std::int64_t> entries;
    for (const Tensor& tensor : model.layout().all) {
      if (!tensor.is_stepped_by_muon()) continue;
      for (int i = 0; i < tensor.size(); ++i) entries.push_back(tensor.offset + i);
    }
    return entries;
  }

  at::Tensor first_moments_, second_moments_;
  at::Tensor matrix_entries_;
  int width_;
  std::int64_t steps_;
  double weight_decay_;
};

}  // namespace qubic
