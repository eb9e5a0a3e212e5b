#pragma once

#include <optional>
#include <span>

#include "engine/evaluator/batch_evaluator.h"
#include "train/gradient/hindsight.h"

namespace qubic {

// A position and what the network should say about it.
struct Sample {
  Position position;
  Policy policy;
  Chances chances;
  float value_weight = 1;  // Makes up for being drawn more or less often than others.
  std::optional<Hindsight> hindsight;

  // In another orientation, and without hindsight.
  Sample turned_by(const Symmetry& symmetry) const;
};

// Mean cross-entropies, in nats.
struct Losses {
  double policy = 0;
  double value = 0;

  // Adds a sample's losses, given what the network said, as this share of the mean.
  void add(const Sample& sample, const PerMove<float>& priors, Chances chances, double share);
};

// There must be at least one sample.
Losses measure_losses(const Game& game, Evaluator& network, std::span<const Sample> samples);
Losses measure_losses(const Game& game, BatchEvaluator& network, std::span<const Sample> samples,
                      std::size_t batch);

}  // namespace qubic
