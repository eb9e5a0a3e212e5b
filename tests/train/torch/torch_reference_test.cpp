#include "train/torch/torch_reference.h"

#include "mcts/network/float_network.h"
#include "tests/helpers/testing.h"
#include "tests/helpers/trainings.h"
#include "train/gradient/backward_pass.h"
#include "train/gradient/orthogonalise.h"
#include "train/learner/export_check.h"

namespace qubic::test {
namespace {

// For all but the first, from a random way to the end.
std::vector<Sample> with_hindsight(const Game& game, std::vector<Sample> samples) {
  Rng rng(11);
  for (Sample& sample : std::span(samples).subspan(1)) {
    Position end = sample.position;
    const Policy reply(random_move(game.legal_moves(end), rng));
    while (!game.outcome(end)) end = game.play(end, random_move(game.legal_moves(end), rng));
    sample.hindsight = {end, reply};
  }
  return samples;
}

// Calls check(game, model, reference, samples) after a little training, in every game. The games
// take turns at the widths, every fifth goes without gates, and every fourth is tied to its board.
template <typename Check>
void for_each_trained_model(Check check) {
  std::size_t turn = 0;
  for (const std::string& name : all_game_names()) {
    SCOPED_TRACE(name);
    const Game game(name);
    const int width = NetworkShape::kWidths[turn++ % NetworkShape::kWidths.size()];
    const Model untrained =
        Model::untrained(game.rules(), {width, 2, turn % 5 != 0, turn % 4 != 0}, 1);
    const std::vector<Sample> samples = with_hindsight(game, made_up_samples(game));
    const Model model = after_steps(game, Checkpoint::starting_from(untrained), samples, 3).model;
    check(game, model, *make_torch_reference(game, model, "cpu"), samples);
  }
}

}  // namespace

TEST(TorchReference, AgreesWithTheFloatNetworkInEveryGameAndWidth) {
  for_each_trained_model([](const Game& game, const Model& model, const ReferenceNetwork& reference,
                            const std::vector<Sample>& samples) {
    std::vector<Position> positions(samples.size());
    std::ranges::transform(samples, positions.begin(), &Sample::position);
    EXPECT_LT(backend_disagreement(game, model, reference, positions), 1e-4);
  });
}

TEST(TorchReference, ItsGradientIsTheWrittenOutOneInEveryGameAndWidth) {
  for_each_trained_model([](const Game& game, const Model& model, const ReferenceNetwork& reference,
                            const std::vector<Sample>& samples) {
    std::vector<float> gradient(model.weights.size());
    std::vector<float> expected(model.weights.size());
    make_backward_pass(game, model)->run(samples, 1 / static_cast<float>(samples.size()), gradient);
    reference.gradient(model.weights, samples, expected);
    for (const Tensor& tensor : model.layout().all) {
      double error = 0;
      double size = 0;
      for (int i = tensor.offset; i < tensor.offset + tensor.size(); ++i) {
        error += std::abs(gradient[i] - expected[i]);
        size += std::abs(expected[i]);
      }
      EXPECT_LT(error, 1e-3 * size + 1e-6) << tensor.name;
    }
  });
}

TEST(TorchReference, TrainsSeveralGamesToTheLossesOfTheWrittenOutGradient) {
  const Scratch scratch;
  const Words mixed{"iterations=1", "also_games=['connect-four']", "training.batch_size=128"};
  const auto loss = [&](const char* name, const ReferenceFactory& make_reference) {
    return train(tiny_order(scratch / name, mixed, make_reference)).run.also[0].rows[0].policy_loss;
  };
  EXPECT_NEAR(loss("torch", make_torch_reference), loss("own", {}), 1e-3);
}

TEST(TorchReference, ItsBatchesForSelfPlayAgreeWithTheFloatNetworkAtWideWidthsToo) {
  std::size_t turn = 0;
  for (const std::string& name : all_game_names()) {
    constexpr std::array kWidths{256, 16, 96, 128, 192};
    const int width = kWidths[turn++ % kWidths.size()];
    SCOPED_TRACE(fmt::format("{} at width {}", name, width));
    const Game game(name);
    Model model = Model::untrained(game.rules(), {width, 2, turn % 3 != 0}, 1);
    Rng rng(turn);  // Biases start at zero, where a missing one would not show.
    for (float& weight : model.weights) weight += 0.01F * static_cast<float>(rng.normal());
    std::vector<Position> positions;
    for (const Sample& sample : made_up_samples(game)) positions.push_back(sample.position);
    std::vector<Evaluation> batch(positions.size());
    make_torch_reference(game, model, "cpu")->evaluate(positions, batch);
    const auto floats = make_float_network(game, model);
    for (std::size_t row = 0; row < positions.size(); ++row) {
      const Evaluation expected = floats->evaluate(positions[row]);
      EXPECT_NEAR(batch[row].chances.win, expected.chances.win, 1e-4);
      EXPECT_NEAR(batch[row].chances.draw, expected.chances.draw, 1e-4);
      for (const Move move : game.legal_moves(positions[row]))
        ASSERT_NEAR(batch[row].logits[move], expected.logits[move], 1e-4);
    }
  }
}

TEST(TorchReference, OrthogonalisesAsTheKernelsDo) {
  const Game game("qubic");
  const Model model = Model::untrained(game.rules(), {32, 1}, 1);
  std::vector<float> ours(model.weights.begin(), model.weights.begin() + 1024);
  std::vector<float> theirs = ours;
  orthogonalise(ours, 32);
  make_torch_reference(game, model, "cpu")->orthogonalise(theirs);
  EXPECT_THAT(theirs, ::testing::Pointwise(::testing::FloatNear(1e-3), ours));
}

TEST(TorchReference, PlaysARunThatDoesNotDependOnTheThreadsAndAWideOneThatPlaysWithoutIt) {
  const Scratch scratch;
  const auto trained = [&](const std::string& name, int threads, const Words& more) {
    TrainingOrder order = tiny_order(
        scratch / name,
        more + Words{"iterations=2", "self_play.evaluator=libtorch", "self_play.batch=4"},
        make_torch_reference);
    order.threads = threads;
    return train(order).run.model;
  };
  EXPECT_EQ(trained("one", 1, {}), trained("three", 3, {}));
  const Model wide = trained("wide", 2, {"network.width=96"});
  EXPECT_EQ(load_model(scratch / "wide"), wide);
  const Finished played =
      run_qubic({"analyze", "--agent", "model:sims=5,file=" + (scratch / "wide")});
  EXPECT_EQ(played.status, 0) << played.err;
  EXPECT_THROW(tiny_order(scratch / "own", {"network.width=96"}), InputError);
}

TEST(TorchReference, TheExportCheckCatchesAnotherNetwork) {
  const Game game("qubic");
  const Model model = Model::untrained(game.rules(), {.blocks = 3}, 1);
  const auto shallower =
      make_torch_reference(game, Model::untrained(game.rules(), {.blocks = 2}, 1), "cpu");
  EXPECT_THROW(check_export(game, model, *shallower, std::vector<Position>(1)), Failure);
}

TEST(TorchReference, OfTwoTrainingsOnItsGradientOneStopsAndTheOtherFinishesInSilence) {
  expect_two_silent_trainings_stop_apart(make_torch_reference);
}

}  // namespace qubic::test
