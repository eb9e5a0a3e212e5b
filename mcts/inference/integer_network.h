#pragma once

#include <memory>

#include "mcts/inference/integer_pass.h"

namespace qubic {

template <typename Lanes, typename WideLanes, int Width>
class IntegerNetwork final : public Evaluator {
 public:
  IntegerNetwork(const Game& game, const Model& model)
      : features_(game, model.shape, Width * sizeof(std::int16_t)), pass_(game, model) {}

  // The rare position whose values outgrow 16 bits is evaluated again on a coarser scale.
  Evaluation evaluate(const Position& position) override {
    constexpr int kMostHalvings = 10;
    Evaluation evaluation;
    features_.describe(position);
    for (int halvings = 0; !pass_.run(features_, halvings, evaluation); halvings += 2) {
      if (halvings == kMostHalvings)
        throw UnusableWeights("the network's values grow without bound: its weights are unusable");
    }
    return evaluation;
  }

 private:
  Features features_;
  IntegerPass<Lanes, WideLanes, Width> pass_;
};

// `WideLanes` serve the widths that fill their registers.
template <typename Lanes, typename WideLanes = Lanes, int Width = ByteMatrix::kSlab>
std::unique_ptr<Evaluator> make_integer_network(const Game& game, const Model& model) {
  if constexpr (Width < NetworkShape::kWidths.back()) {
    if (model.shape.width > Width)
      return make_integer_network<Lanes, WideLanes, Width + ByteMatrix::kSlab>(game, model);
  }
  check_width(model.shape.width);
  using Chosen = std::conditional_t<Width % WideLanes::kLanes == 0, WideLanes, Lanes>;
  return std::make_unique<IntegerNetwork<Chosen, WideLanes, Width>>(game, model);
}

}  // namespace qubic
