#include "mcts/network/line_network.h"

#include "mcts/network/forward_pass.h"
#include "support/core/error.h"

namespace qubic {
namespace {

template <int Width>
class LineNetwork final : public Evaluator {
 public:
  LineNetwork(const Game& game, const Model& model) : game_(game), forward_(game, model) {}

  Evaluation evaluate(const Position& position) override {
    const Evaluation evaluation = forward_.run(position, Features(game_, position),
                                               [&](std::size_t) -> auto& { return layer_; });
    const float logit_sum =
        Eigen::ArrayXf::Map(evaluation.logits.values.data(), game_.move_count()).sum();
    if (!std::isfinite(logit_sum + evaluation.chances.value())) {
      throw Failure("the network's output is NaN or infinite: its weights are unusable");
    }
    return evaluation;
  }

 private:
  const Game& game_;
  ForwardPass<Width> forward_;
  typename ForwardPass<Width>::Layer layer_;
};

}  // namespace

std::unique_ptr<Evaluator> make_line_network(const Game& game, const Model& model) {
  return make_for_width<Evaluator, LineNetwork>(game, model);
}

}  // namespace qubic
