#include "train/torch/torch_learner.h"

#include "mcts/network/backward_pass.h"
#include "mcts/network/line_network.h"
#include "tests/helpers/testing.h"
#include "tests/helpers/trainings.h"
#include "train/learner/export_check.h"

namespace qubic::test {
namespace {

TorchLearner new_learner(const Game& game, NetworkShape shape = {}) {
  return {game, Checkpoint::starting_from(Model::untrained(game.rules(), shape, 1)), {}};
}

// Calls check(game, learner, samples) after a little training, in every game. The games take turns
// at the widths, and every fifth goes without gates.
template <typename Check>
void for_each_trained_learner(Check check) {
  std::size_t turn = 0;
  for (const std::string& name : all_game_names()) {
    SCOPED_TRACE(name);
    const Game game(name);
    const int width = NetworkShape::kWidths[turn++ % NetworkShape::kWidths.size()];
    TorchLearner learner = new_learner(game, {.width = width, .blocks = 2, .gated = turn % 5 != 0});
    const std::vector<Sample> samples = made_up_samples(game);
    for (int step = 0; step < 4; ++step) learner.step(samples, 0.003);
    check(game, learner, samples);
  }
}

}  // namespace

TEST(Learner, LibTorchAndEigenAgreeOnTrainedWeightsInEveryGameAndWidth) {
  for_each_trained_learner(
      [](const Game& game, const TorchLearner& learner, const std::vector<Sample>& samples) {
        std::vector<Position> positions(samples.size());
        std::ranges::transform(samples, positions.begin(), &Sample::position);
        const auto network = make_line_network(game, learner.checkpoint().model);
        EXPECT_LT(backend_disagreement(game, learner, *network, positions), 1e-4);
      });
}

TEST(Learner, TheWrittenOutGradientIsLibTorchsInEveryGameAndWidth) {
  for_each_trained_learner(
      [](const Game& game, const TorchLearner& learner, const std::vector<Sample>& samples) {
        const Model model = learner.checkpoint().model;
        std::vector<float> gradient(model.weights.size());
        make_backward_pass(game, model)->run(model.weights, samples, gradient);
        const std::vector<float> reference = learner.reference_gradient(samples);
        for (const Tensor& tensor : model.layout().all) {
          double error = 0;
          double size = 0;
          for (int i = tensor.offset; i < tensor.offset + tensor.size(); ++i) {
            error += std::abs(gradient[i] - reference[i]);
            size += std::abs(reference[i]);
          }
          EXPECT_LT(error, 1e-3 * size + 1e-6) << tensor.name;
        }
      });
}

TEST(Learner, TheExportCheckCatchesOtherWeights) {
  const Game game("qubic");
  const auto other = make_line_network(game, Model::untrained(game.rules(), {}, 2));
  EXPECT_THROW(check_export(game, new_learner(game), *other, std::vector<Position>(1)), Failure);
}

TEST(Learner, IllegalMovesGetExactlyZeroGradient) {
  for (const char* name : {"qubic", "score-four", "tic-tac-toe:wild"}) {
    const Game game(name);
    const Sample sample{.position = after(game, format_move(game, game.legal_moves({})[0])),
                        .policy = Policy(game.legal_moves({})[1])};
    const PerMove<float> gradient = new_learner(game).logit_gradient(sample);
    for (const Move move : MoveSet(~0ULL)) {
      EXPECT_EQ(gradient[move] != 0, game.legal_moves(sample.position).contains(move)) << name;
    }
  }
}

TEST(Learner, TheNetworkLearnsWhoIsWinningForEitherColour) {
  const Game game("qubic");
  TorchLearner learner = new_learner(game);
  const std::vector<Sample> samples = made_up_samples(game);
  for (int step = 0; step < 150; ++step) learner.step(samples, 0.01);
  const auto network = make_line_network(game, learner.checkpoint().model);
  for (const Sample& sample : samples) {
    EXPECT_NEAR(network->evaluate(sample.position).chances.value(), sample.chances.value(), 0.3);
  }
  const Losses measured = measure_losses(game, *network, samples);
  const Losses trained = learner.step(samples, 0.01);
  EXPECT_NEAR(measured.policy, trained.policy, 1e-3);
  EXPECT_NEAR(measured.value, trained.value, 1e-3);
}

TEST(Learner, OfTwoTrainingsInOneProcessOneStopsAndTheOtherFinishesInSilence) {
  expect_two_silent_trainings_stop_apart(TorchLearner::make);
}

}  // namespace qubic::test
