#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mcts/network/losses.h"
#include "train/learner/checkpoint.h"

namespace qubic {

// docs/training.md explains each key.
struct LearnerConfig {
  int batch_size = 128;
  double learning_rate = 0.004;
  double weight_decay = 0.01;
  double reuse = 4;
  int window = 10;
  double outcome_weight = 0.7;
  std::string device = "cpu";
};

// Improves a network's weights, a batch at a time.
class Learner {
 public:
  virtual ~Learner() = default;

  // One step of the optimiser. Returns the losses from before it.
  virtual Losses step(std::span<const Sample> batch, double learning_rate) = 0;

  virtual Checkpoint checkpoint() const = 0;

  // By the learner's own arithmetic, against which the search's is checked.
  virtual std::vector<Evaluation> evaluate(std::span<const Position> positions) const = 0;
};

using LearnerFactory =
    std::function<std::unique_ptr<Learner>(const Game&, const Checkpoint&, const LearnerConfig&)>;

}  // namespace qubic
