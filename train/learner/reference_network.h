#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mcts/network/model.h"
#include "train/gradient/losses.h"

namespace qubic {

// A second implementation of the network, which takes the gradient on a GPU. Tests hold the
// written-out passes against it.
class ReferenceNetwork {
 public:
  virtual ~ReferenceNetwork() = default;

  virtual std::vector<Evaluation> evaluate(const std::vector<float>& weights,
                                           std::span<const Position> positions) const = 0;

  // Of the batch's mean loss. `gradient` is laid out like the weights, and is overwritten.
  virtual Losses gradient(const std::vector<float>& weights, std::span<const Sample> batch,
                          std::span<float> gradient) const = 0;
};

// For networks of the model's shape.
using ReferenceFactory = std::function<std::unique_ptr<ReferenceNetwork>(
    const Game&, const Model&, const std::string& device)>;

}  // namespace qubic
