#include "train/learner/learner.h"

#include "mcts/line_network.h"
#include "tests/helpers/testing.h"
#include "train/learner/backward_pass.h"
#include "train/learner/export_check.h"

namespace qubic::test {
namespace {

std::vector<Sample> made_up_samples(const Game& game) {
  Rng rng(10);
  std::vector<Sample> samples(16);
  for (Sample& sample : samples) {
    sample.position = random_position(game, rng.below(game.board().cell_count()), rng);
    sample.policy[random_move(game.legal_moves(sample.position), rng)] = 1;
    sample.chances = Chances::certain(sample.position.mover() == Player::kFirst ? Outcome::kWin
                                                                                : Outcome::kLoss);
  }
  return samples;
}

Learner new_learner(const Game& game, NetworkShape shape = {}) {
  return {game, Checkpoint::starting_from(Model::untrained(game.rules(), shape, 1)), {}};
}

}  // namespace

TEST(Learner, LibTorchAndEigenAgreeOnTrainedWeightsInEveryGameAndWidth) {
  std::size_t turn = 0;
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    Learner learner =
        new_learner(game, {NetworkShape::kWidths[turn++ % NetworkShape::kWidths.size()], 2});
    const std::vector<Sample> samples = made_up_samples(game);
    for (int step = 0; step < 5; ++step) learner.step(samples, 0.003);
    std::vector<Position> positions(samples.size());
    std::ranges::transform(samples, positions.begin(), &Sample::position);
    const auto network = make_line_network(game, learner.checkpoint().model);
    EXPECT_LT(backend_disagreement(game, learner, *network, positions), 1e-4) << name;
  }
}

TEST(Learner, TheWrittenOutGradientIsLibTorchsInEveryGameAndWidth) {
  std::size_t turn = 0;
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    Learner learner =
        new_learner(game, {NetworkShape::kWidths[turn++ % NetworkShape::kWidths.size()], 2});
    const std::vector<Sample> samples = made_up_samples(game);
    for (int step = 0; step < 3; ++step) learner.step(samples, 0.003);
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
      EXPECT_LT(error, 1e-3 * size + 1e-6) << name << " " << tensor.name;
    }
  }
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
                        .policy = [&] {
                          PerMove<float> policy;
                          policy[game.legal_moves({})[1]] = 1;
                          return policy;
                        }()};
    const PerMove<float> gradient = new_learner(game).logit_gradient(sample);
    for (const Move move : MoveSet(~0ULL)) {
      EXPECT_EQ(gradient[move] != 0, game.legal_moves(sample.position).contains(move)) << name;
    }
  }
}

TEST(Learner, TheNetworkLearnsWhoIsWinningForEitherColour) {
  const Game game("qubic");
  Learner learner = new_learner(game);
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

}  // namespace qubic::test
