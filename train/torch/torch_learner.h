#pragma once

#include <memory>
#include <string>

#include "train/learner/learner.h"

namespace qubic {

// Trains the line network with Muon and AdamW in LibTorch, on one thread, so that the weights do
// not depend on how many cores a run has. Gradients come from BackwardPass on the processor, and
// from LibTorch on a GPU.
class TorchLearner final : public Learner {
 public:
  // Throws InputError, with the reason, if training cannot use the device.
  static void check_device(const std::string& device);

  // A LearnerFactory.
  static std::unique_ptr<Learner> make(const Game& game, const Checkpoint& checkpoint,
                                       const LearnerConfig& config);

  TorchLearner(const Game& game, const Checkpoint& checkpoint, const LearnerConfig& config);
  ~TorchLearner() override;

  Losses step(std::span<const Sample> batch, double learning_rate) override;
  Checkpoint checkpoint() const override;
  std::vector<Evaluation> evaluate(std::span<const Position> positions) const override;

  // The optimiser's half of a step.
  void descend(const std::vector<float>& gradient, double learning_rate);

  // LibTorch's gradient of the loss with respect to the weights.
  std::vector<float> reference_gradient(std::span<const Sample> batch) const;

  // The gradient of the loss with respect to each move's logit.
  PerMove<float> logit_gradient(const Sample& sample) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace qubic
