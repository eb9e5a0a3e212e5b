#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mcts/network/losses.h"
#include "train/learner/checkpoint.h"
#include "train/run/config.h"

namespace qubic {

// Trains the line network with AdamW in LibTorch, on one thread, so that the weights do not depend
// on how many cores a run has. Gradients come from BackwardPass on the processor, and from LibTorch
// on a GPU.
class Learner {
 public:
  // Throws InputError, with the reason, if training cannot use the device.
  static void check_device(const std::string& device);

  Learner(const Game& game, const Checkpoint& checkpoint, const LearnerConfig& config);
  ~Learner();

  // One step of the optimiser. Returns the losses from before it.
  Losses step(std::span<const Sample> batch, double learning_rate);

  Checkpoint checkpoint() const;

  std::vector<Evaluation> evaluate(std::span<const Position> positions) const;

  // LibTorch's gradient of the loss with respect to the weights.
  std::vector<float> reference_gradient(std::span<const Sample> batch) const;

  // The gradient of the loss with respect to each move's logit.
  PerMove<float> logit_gradient(const Sample& sample) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace qubic
