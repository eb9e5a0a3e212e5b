#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "train/gradient/backward_pass.h"
#include "train/learner/abstract_learner.h"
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

struct LearnedGame {
  const Game& game;
  const ReferenceNetwork* on_device = nullptr;  // If given, it takes the gradient.
};

// Improves a line network's weights, a batch at a time. A batch is cut into chunks that depend on
// its samples alone, and their gradients are summed in order, so the threads do not change the
// result.
class Learner final : public AbstractLearner {
 public:
  static constexpr std::size_t kLeastChunk = 16;  // Fewer samples are not worth a pass.

  // Helpers' numbers must be below `threads`.
  Learner(std::vector<LearnedGame> games, Checkpoint checkpoint, const LearnerConfig& config,
          int threads = 1);

  std::vector<Losses> step(std::span<const std::span<const Sample>> parts, double learning_rate,
                           Helpers& helpers) override;

  // The same on a batch of the first game.
  Losses step(std::span<const Sample> batch, double learning_rate, Helpers& helpers);

  const Checkpoint& checkpoint() const { return state_; }
  Checkpoint snapshot() const override { return state_; }

 private:
  struct Chunk {
    std::size_t game;
    std::span<const Sample> samples;
    Losses losses;
  };
  struct Worker {
    std::unique_ptr<BackwardPass> pass;
    std::int64_t steps;  // Behind the weights that it has.
  };

  void cut_into_chunks(std::span<const std::span<const Sample>> parts);
  void find_gradient(std::size_t index, int thread);

  std::vector<LearnedGame> games_;
  Checkpoint state_;
  double weight_decay_;
  bool uses_muon_;
  std::vector<Tensor> tensors_;               // The quickest to step first.
  std::vector<std::vector<Worker>> workers_;  // By thread, and then by game.
  std::size_t batch_size_ = 0;
  std::vector<Chunk> chunks_;
  std::vector<std::vector<float>> gradients_;  // Of the chunks.
};

}  // namespace qubic
