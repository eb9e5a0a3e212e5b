#pragma once

#include <memory>
#include <span>

#include "mcts/network/model.h"
#include "train/gradient/losses.h"

namespace qubic {

// The gradient of the loss, written out. At this network's size that is many times faster than
// LibTorch's, against which the tests check it. One instance serves one thread.
class BackwardPass {
 public:
  virtual ~BackwardPass() = default;

  virtual void set_weights(std::span<const float> weights) = 0;

  // For a loss in which each sample has this share. `gradient` is laid out like the weights, and is
  // overwritten.
  virtual Losses run(std::span<const Sample> samples, float share, std::span<float> gradient) = 0;
};

// It starts with the model's weights.
std::unique_ptr<BackwardPass> make_backward_pass(const Game& game, const Model& model);

}  // namespace qubic
