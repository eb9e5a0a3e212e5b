#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/evaluator/batch_evaluator.h"
#include "train/learner/abstract_learner.h"

namespace qubic {

// A network that the user has defined, with its optimiser and its loss. A front end implements it.
// Everything may throw InputError or Stopped.
class CustomNetwork {
 public:
  virtual ~CustomNetwork() = default;

  // Throws UnusableWeights if they have diverged.
  virtual PackedTensors weights() = 0;
  virtual PackedTensors optimiser_state() = 0;

  // With an empty state, the optimiser starts afresh.
  virtual void restore(const PackedTensors& weights, const PackedTensors& optimiser_state) = 0;

  // One step of the optimiser. `seed` fixes whatever is random in it, such as dropout.
  virtual Losses learn(std::span<const Sample> batch, double learning_rate, std::uint64_t seed) = 0;

  // The network with these weights, which later steps leave alone.
  virtual std::unique_ptr<BatchEvaluator> evaluator(const PackedTensors& weights) = 0;
};

// Trains a custom network on one game. Such a network need not know the board's symmetries, so each
// sample comes in a random symmetric form.
class CustomLearner final : public AbstractLearner {
 public:
  CustomLearner(const Game& game, CustomNetwork& network, Checkpoint checkpoint,
                std::uint64_t seed);

  std::vector<Losses> step(std::span<const std::span<const Sample>> parts, double learning_rate,
                           Helpers& helpers) override;
  Checkpoint snapshot() const override;

 private:
  const Game& game_;
  CustomNetwork& network_;
  Checkpoint state_;
  std::uint64_t seed_;
};

}  // namespace qubic
