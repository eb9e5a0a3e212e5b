#pragma once

#include <span>
#include <vector>

#include "support/system/helpers.h"
#include "train/gradient/losses.h"
#include "train/learner/checkpoint.h"

namespace qubic {

// What the training loop asks of whatever improves its network.
class AbstractLearner {
 public:
  virtual ~AbstractLearner() = default;

  // One step of the optimiser, on a batch that has a part for each game. Parts may be empty.
  // Returns each part's losses from before the step, as its share of the batch's mean.
  virtual std::vector<Losses> step(std::span<const std::span<const Sample>> parts,
                                   double learning_rate, Helpers& helpers) = 0;

  // The weights and the optimiser's state, as they are now.
  virtual Checkpoint snapshot() const = 0;
};

}  // namespace qubic
