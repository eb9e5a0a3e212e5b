#pragma once

#include <memory>
#include <span>

#include "mcts/network/losses.h"
#include "mcts/network/model.h"

namespace qubic {

// The gradient of the mean loss, written out on Eigen. At this network's size that is many times
// faster than LibTorch's, against which the tests check it.
class BackwardPass {
 public:
  virtual ~BackwardPass() = default;

  // `gradient` is laid out like `weights`, and is overwritten.
  virtual Losses run(std::span<const float> weights, std::span<const Sample> batch,
                     std::span<float> gradient) = 0;
};

// For networks of the model's shape.
std::unique_ptr<BackwardPass> make_backward_pass(const Game& game, const Model& model);

}  // namespace qubic
