#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/evaluator/batch_evaluator.h"
#include "mcts/network/model.h"
#include "train/gradient/losses.h"

namespace qubic {

// A second implementation of the network, which can run on a GPU. Tests hold the written-out passes
// against it. As a BatchEvaluator, it has the weights of the model that it was made for.
class ReferenceNetwork : public BatchEvaluator {
 public:
  using BatchEvaluator::evaluate;
  virtual std::vector<Evaluation> evaluate(const std::vector<float>& weights,
                                           std::span<const Position> positions) const = 0;

  // Of the batch's mean loss. `gradient` is laid out like the weights, and is overwritten.
  virtual Losses gradient(const std::vector<float>& weights, std::span<const Sample> batch,
                          std::span<float> gradient) const = 0;

  // As the function of that name does, for one of the network's maps. Threads may call it at once.
  virtual void orthogonalise(std::span<float> matrix) const = 0;
};

// For networks of the model's shape.
using ReferenceFactory = std::function<std::unique_ptr<ReferenceNetwork>(
    const Game&, const Model&, const std::string& device)>;

}  // namespace qubic
