#include "mcts/network/float_network.h"

#include <numeric>

#include "mcts/network/forward_pass.h"
#include "mcts/network/wide_network.h"

namespace qubic {
namespace {

template <typename Vector>
class FloatNetwork final : public Evaluator {
 public:
  FloatNetwork(const Game& game, const Model& model)
      : game_(game), features_(game, model.shape, sizeof(Vector)), forward_(game, model) {}

  Evaluation evaluate(const Position& position) override {
    const Evaluation evaluation =
        forward_.run(features_.describe(position), [&](std::size_t) -> auto& { return layer_; });
    const auto& logits = evaluation.logits.values;
    const float logit_sum = std::reduce(logits.begin(), logits.begin() + game_.move_count());
    if (!std::isfinite(logit_sum + evaluation.chances.value()))
      throw UnusableWeights::by_their_output();
    return evaluation;
  }

 private:
  const Game& game_;
  Features features_;
  ForwardPass<Vector> forward_;
  typename ForwardPass<Vector>::Layer layer_;
};

}  // namespace

std::unique_ptr<Evaluator> make_float_network(const Game& game, const Model& model) {
  if (model.shape.is_wide()) return make_wide_network(game, model);
  return with_vector_of(model.shape.width,
                        [&]<typename Vector>(const Vector&) -> std::unique_ptr<Evaluator> {
                          return std::make_unique<FloatNetwork<Vector>>(game, model);
                        });
}

}  // namespace qubic
