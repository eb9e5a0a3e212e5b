#include "mcts/network/line_network.h"

#include <Eigen/Core>

#include "mcts/network/forward_pass.h"
#include "support/core/error.h"

namespace qubic {
namespace {

template <typename Vector>
class LineNetwork final : public Evaluator {
 public:
  LineNetwork(const Game& game, const Model& model)
      : game_(game), features_(game), forward_(game, model) {}

  Evaluation evaluate(const Position& position) override {
    const Evaluation evaluation =
        forward_.run(features_.describe(position), [&](std::size_t) -> auto& { return layer_; });
    const float logit_sum =
        Eigen::ArrayXf::Map(evaluation.logits.values.data(), game_.move_count()).sum();
    if (!std::isfinite(logit_sum + evaluation.chances.value())) {
      throw Failure("the network's output is NaN or infinite: its weights are unusable");
    }
    return evaluation;
  }

 private:
  const Game& game_;
  Features features_;
  ForwardPass<Vector> forward_;
  typename ForwardPass<Vector>::Layer layer_;
};

}  // namespace

std::unique_ptr<Evaluator> make_line_network(const Game& game, const Model& model) {
  return with_vector_of(model.shape.width,
                        [&]<typename Vector>(const Vector&) -> std::unique_ptr<Evaluator> {
                          return std::make_unique<LineNetwork<Vector>>(game, model);
                        });
}

}  // namespace qubic
