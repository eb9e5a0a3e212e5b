#include "mcts/network/float_network.h"
#include "tests/helpers/trainings.h"

namespace qubic::test {

class Learning : public ::testing::Test {
 protected:
  Game game{"score-four"};
  Checkpoint start = Checkpoint::starting_from(Model::untrained(game.rules(), {16, 2}, 1));
  std::vector<Sample> samples = made_up_samples(game);
};

TEST_F(Learning, TheWeightsDoNotDependOnTheThreads) {
  // Chunks of unequal sizes.
  while (samples.size() < 61) samples.push_back(Sample(samples[samples.size() * 7 % 16]));
  const Model alone = after_steps(game, start, samples, 5).model;
  EXPECT_NE(alone, start.model);
  for (const int threads : {2, 3, 9})
    EXPECT_EQ(after_steps(game, start, samples, 5, threads).model, alone) << threads;
}

TEST_F(Learning, ACheckpointHoldsAllOfItsState) {
  const Checkpoint stored =
      decode_checkpoint(encode_checkpoint(after_steps(game, start, samples, 3)));
  EXPECT_EQ(after_steps(game, stored, samples, 1).model,
            after_steps(game, start, samples, 4).model);
}

TEST_F(Learning, TheNetworkLearnsWhoIsWinningForEitherColour) {
  const Checkpoint trained = after_steps(game, start, samples, 150);
  const auto network = make_float_network(game, trained.model);
  for (const Sample& sample : samples)
    EXPECT_NEAR(network->evaluate(sample.position).chances.value(), sample.chances.value(), 0.3);
  Helpers none;
  const Losses reported = Learner({{game}}, trained, {.weight_decay = 0}).step(samples, 0.01, none);
  const Losses measured = measure_losses(game, *network, samples);
  EXPECT_NEAR(measured.policy, reported.policy, 1e-3);
  EXPECT_NEAR(measured.value, reported.value, 1e-3);
}

TEST_F(Learning, APolicyWithOneLegalMoveHasNothingToLearn) {
  const Game row("grid:4x1,line=4");
  const Position position = after(row, "11 12 13");
  const Model model = Model::untrained(row.rules(), {}, 1);
  std::vector<float> gradient(model.weights.size());
  const std::vector<Sample> forced{{position, Policy(row.legal_moves(position)[0])}};
  EXPECT_EQ(make_backward_pass(row, model)->run(forced, 1, gradient).policy, 0);
  const Tensor policy = model.layout().policy;
  for (int i = 0; i < policy.size(); ++i) EXPECT_EQ(gradient[policy.offset + i], 0);
}

}  // namespace qubic::test
