#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "support/system/helpers.h"
#include "train/gradient/backward_pass.h"
#include "train/learner/checkpoint.h"
#include "train/learner/reference_network.h"

namespace qubic {

// docs/training.md explains each key.
struct LearnerConfig {
  int batch_size = 128;
  double learning_rate = 0.004;
  double weight_decay = 0.01;
  double reuse = 4;
  int window = 10;
  double outcome_weight = 0.7;
  double lost_share = 1;
  bool hindsight = true;
  std::string optimiser = "muon";
  std::string gradient = "own";
  std::string device = "cpu";
};

// Improves a network's weights, a batch at a time. A batch is cut into chunks that depend on its
// size alone, and their gradients are summed in order, so the threads do not change the result.
class Learner {
 public:
  // Helpers' numbers must be below `threads`. Given `on_device`, that takes the gradient instead.
  Learner(const Game& game, Checkpoint checkpoint, const LearnerConfig& config, int threads = 1,
          const ReferenceNetwork* on_device = nullptr);

  // One step of the optimiser. Returns the losses from before it.
  Losses step(std::span<const Sample> batch, double learning_rate, Helpers& helpers);

  const Checkpoint& checkpoint() const { return state_; }

 private:
  struct Chunk {
    std::vector<float> gradient;
    Losses losses;
  };
  struct Worker {
    std::unique_ptr<BackwardPass> pass;
    std::int64_t steps;  // Behind the weights that it has.
  };

  void find_gradients(std::span<const Sample> batch, Helpers& helpers);

  Checkpoint state_;
  double weight_decay_;
  bool uses_muon_;
  const ReferenceNetwork* on_device_;
  std::vector<Tensor> tensors_;  // The quickest to step first.
  std::vector<Worker> workers_;
  std::vector<Chunk> chunks_;
};

}  // namespace qubic
