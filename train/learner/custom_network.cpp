#include "train/learner/custom_network.h"

#include "support/core/random.h"

namespace qubic {

CustomLearner::CustomLearner(const Game& game, CustomNetwork& network, Checkpoint checkpoint,
                             std::uint64_t seed)
    : game_(game), network_(network), state_(std::move(checkpoint)), seed_(seed) {
  network_.restore(*state_.model.custom, state_.custom_optimiser);
}

std::vector<Losses> CustomLearner::step(std::span<const std::span<const Sample>> parts,
                                        double learning_rate, Helpers& /*helpers*/) {
  Rng rng(derive_seed(seed_, state_.steps++));
  const std::vector<Symmetry>& symmetries = game_.symmetries().all();
  std::vector<Sample> batch;
  for (const Sample& sample : parts[0])
    batch.push_back(sample.turned_by(symmetries[rng.below(symmetries.size())]));
  return {network_.learn(batch, learning_rate, rng.next())};
}

Checkpoint CustomLearner::snapshot() const {
  Checkpoint now = state_;
  now.model.custom = network_.weights();
  now.custom_optimiser = network_.optimiser_state();
  return now;
}

}  // namespace qubic
