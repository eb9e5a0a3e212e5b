#include <cmath>

#include "tests/helpers/testing.h"
#include "train/torch/torch_learner.h"

namespace qubic::test {

class OptimiserStep : public ::testing::Test {
 protected:
  TorchLearner learner(double weight_decay) const {
    return {game, Checkpoint::starting_from(model), {.weight_decay = weight_decay}};
  }

  float change(const Learner& stepped, int index) const {
    return stepped.checkpoint().model.weights[index] - model.weights[index];
  }

  Game game{"score-four"};
  Model model = Model::untrained(game.rules(), {8, 1}, 1);
  std::vector<float> gradient = std::vector<float>(model.weights.size());
};

TEST_F(OptimiserStep, AdamMovesEachWeightByTheRateWhateverTheSizeOfItsGradient) {
  const int bias = model.layout().value_bias.offset;
  gradient[bias] = 100;
  gradient[bias + 1] = -0.001F;
  TorchLearner stepped = learner(0);
  for (int steps = 1; steps <= 3; ++steps) {
    stepped.descend(gradient, 0.01);
    EXPECT_NEAR(change(stepped, bias), -0.01 * steps, 1e-5);
    EXPECT_NEAR(change(stepped, bias + 1), 0.01 * steps, 1e-5);
    EXPECT_EQ(change(stepped, bias + 2), 0);
  }
}

TEST_F(OptimiserStep, MuonStepsJustTheTensorsThatSaySo) {
  // A gradient of ones has one direction, over which Muon spreads a step of length one.
  std::ranges::fill(gradient, 1.0F);
  TorchLearner stepped = learner(0);
  stepped.descend(gradient, 0.01);
  int by_muon = 0;
  for (const Tensor& tensor : model.layout().all) {
    by_muon += tensor.is_stepped_by_muon() ? 1 : 0;
    const double expected = tensor.is_stepped_by_muon() ? -0.01 / 8 : -0.01;
    EXPECT_NEAR(change(stepped, tensor.offset), expected, -0.35 * expected) << tensor.name;
  }
  EXPECT_EQ(by_muon, 7);
}

TEST_F(OptimiserStep, WeightsDecayWithoutAGradient) {
  TorchLearner stepped = learner(0.5);
  stepped.descend(gradient, 0.1);
  const std::vector<float> weights = stepped.checkpoint().model.weights;
  for (std::size_t i = 0; i < weights.size(); ++i)
    ASSERT_NEAR(weights[i], 0.95 * model.weights[i], 1e-6);
}

TEST_F(OptimiserStep, ACheckpointHoldsAllOfItsState) {
  const std::vector<Sample> samples = made_up_samples(game);
  TorchLearner whole = learner(0.01);
  for (int step = 0; step < 3; ++step) whole.step(samples, 0.01);
  TorchLearner resumed(game, decode_checkpoint(encode_checkpoint(whole.checkpoint())),
                       {.weight_decay = 0.01});
  whole.step(samples, 0.01);
  resumed.step(samples, 0.01);
  EXPECT_EQ(resumed.checkpoint().model, whole.checkpoint().model);
}

}  // namespace qubic::test
