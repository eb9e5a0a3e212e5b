#include <cmath>

#include "mcts/network/float_network.h"
#include "tests/helpers/testing.h"
#include "train/gradient/backward_pass.h"

namespace qubic::test {

TEST(BackwardPass, ItsGradientIsTheSlopeOfTheLossInEveryGameAndWidth) {
  std::size_t turn = 0;
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    const int width = NetworkShape::kWidths[turn++ % NetworkShape::kWidths.size()];
    const Model model = Model::untrained(game.rules(), {width, 2, turn % 5 != 0, turn % 4 != 0}, 1);
    const std::vector<Sample> samples = made_up_samples(game);
    std::vector<float> gradient(model.weights.size());
    make_backward_pass(game, model)->run(samples, 1 / static_cast<float>(samples.size()), gradient);

    double squares = 0;
    for (const float slope : gradient) squares += slope * slope;
    const double length = std::sqrt(squares);
    const auto loss_after = [&](double step) {
      Model moved = model;
      for (std::size_t i = 0; i < gradient.size(); ++i)
        moved.weights[i] += static_cast<float>(step * gradient[i] / length);
      const Losses losses = measure_losses(game, *make_float_network(game, moved), samples);
      return losses.policy + losses.value;
    };
    constexpr double kStep = 1e-3;
    EXPECT_NEAR((loss_after(kStep) - loss_after(-kStep)) / (2 * kStep), length, 0.02 * length)
        << name;
  }
}

}  // namespace qubic::test
