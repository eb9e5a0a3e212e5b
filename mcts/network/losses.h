#pragma once

#include <span>

#include "train/data/replay_window.h"

namespace qubic {

// Mean cross-entropies, in nats.
struct Losses {
  double policy = 0;
  double value = 0;

  // Adds a sample's losses, given what the network said, as this share of the mean.
  void add(const Sample& sample, const PerMove<float>& priors, Chances chances, double share);
};

// There must be at least one sample.
Losses measure_losses(const Game& game, Evaluator& network, std::span<const Sample> samples);

}  // namespace qubic
