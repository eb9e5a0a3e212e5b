#include "train/learner/optimiser.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

class Optimiser : public ::testing::Test {
 protected:
  void step(OptimiserStep settings) {
    ++state.steps;
    std::vector<float> used = gradient;
    for (const Tensor& tensor : model.layout().all)
      settings.apply(state, tensor, std::span(used).subspan(tensor.offset, tensor.size()));
  }

  float change(int index) const { return state.model.weights[index] - model.weights[index]; }

  Model model = Model::untrained(Rules::parse("score-four"), {8, 1}, 1);
  Checkpoint state = Checkpoint::starting_from(model);
  std::vector<float> gradient = std::vector<float>(model.weights.size());
};

TEST_F(Optimiser, AdamMovesEachWeightByTheRateWhateverTheSizeOfItsGradient) {
  const int bias = model.layout().value_bias.offset;
  gradient[bias] = 100;
  gradient[bias + 1] = -0.001F;
  for (int steps = 1; steps <= 3; ++steps) {
    step({.learning_rate = 0.01});
    EXPECT_NEAR(change(bias), -0.01 * steps, 1e-5);
    EXPECT_NEAR(change(bias + 1), 0.01 * steps, 1e-5);
    EXPECT_EQ(change(bias + 2), 0);
  }
}

TEST_F(Optimiser, MuonStepsJustTheTensorsThatSaySo) {
  // A gradient of ones has one direction, over which Muon spreads a step of length one.
  std::ranges::fill(gradient, 1.0F);
  step({.learning_rate = 0.01});
  int by_muon = 0;
  for (const Tensor& tensor : model.layout().all) {
    by_muon += tensor.is_stepped_by_muon() ? 1 : 0;
    const double expected = tensor.is_stepped_by_muon() ? -0.01 / 8 : -0.01;
    EXPECT_NEAR(change(tensor.offset), expected, -0.35 * expected) << tensor.name;
  }
  EXPECT_EQ(by_muon, 7);
}

TEST_F(Optimiser, WeightsDecayWithoutAGradient) {
  step({.learning_rate = 0.1, .weight_decay = 0.5});
  for (std::size_t i = 0; i < model.weights.size(); ++i)
    ASSERT_NEAR(state.model.weights[i], 0.95 * model.weights[i], 1e-6);
}

}  // namespace qubic::test
