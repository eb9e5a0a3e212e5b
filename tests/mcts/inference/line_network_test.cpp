#include "mcts/inference/line_network.h"

#include <cmath>

#include "mcts/inference/integer_network.h"
#include "mcts/model_files/model_file.h"
#include "mcts/network/float_network.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Model times(Model model, float factor) {
  for (float& weight : model.weights) weight *= factor;
  return model;
}

Position any_position(const Game& game, Rng& rng) {
  return random_position(game, rng.below(std::min(game.board().cell_count(), 60)), rng);
}

// The mean differences from the float network, in the value and in the share of the policy.
std::pair<double, double> rounding_errors(const Game& game, const Model& model) {
  constexpr int kPositions = 100;
  const auto rounded = make_line_network(game, model);
  const auto exact = make_float_network(game, model);
  Rng rng(3);
  double value = 0;
  double policy = 0;
  for (int count = 0; count < kPositions; ++count) {
    const Position position = any_position(game, rng);
    const MoveSet moves = game.legal_moves(position);
    const Evaluation one = rounded->evaluate(position);
    const Evaluation other = exact->evaluate(position);
    value += std::abs(one.chances.value() - other.chances.value());
    const PerMove<float> shares = softmax(one.logits, moves);
    const PerMove<float> exact_shares = softmax(other.logits, moves);
    for (const Move move : moves) policy += std::abs(shares[move] - exact_shares[move]) / 2;
  }
  return {value / kPositions, policy / kPositions};
}

}  // namespace

TEST(LineNetwork, EveryKernelGivesThePlainReferencesAnswersToTheBit) {
  Rng rng(1);
  for (std::size_t turn = 0; const std::string& name : all_game_names()) {
    const Game game(name);
    const int width = NetworkShape::kWidths[turn++ % NetworkShape::kWidths.size()];
    // Large weights make the sums overflow, and the evaluation start again.
    for (const float factor : {1.0F, 12.0F}) {
      const Model model = times(Model::untrained(game.rules(), {width, 2}, turn), factor);
      const Position position = any_position(game, rng);
      const Evaluation expected = make_integer_network<PlainLanes>(game, model)->evaluate(position);
      for (const Instructions instructions : available_instructions()) {
        const Evaluation found = make_line_network(game, model, instructions)->evaluate(position);
        ASSERT_EQ(found.chances, expected.chances) << name << ' ' << name_of(instructions);
        ASSERT_EQ(found.logits, expected.logits) << name << ' ' << name_of(instructions);
      }
    }
  }
}

TEST(LineNetwork, StaysCloseToTheFloatsInEveryGameWidthAndArchitecture) {
  for (std::size_t turn = 0; const std::string& name : all_game_names()) {
    const Game game(name);
    const int width = NetworkShape::kWidths[turn++ % NetworkShape::kWidths.size()];
    const NetworkShape shape{width, 2, turn % 5 != 0, turn % 4 != 0};
    const auto [value, policy] = rounding_errors(game, Model::untrained(game.rules(), shape, 1));
    EXPECT_LT(value, 0.01) << name;
    EXPECT_LT(policy, 0.01) << name;
  }
}

TEST(LineNetwork, StaysCloseToTheFloatsWithTheShippedModels) {
  for (const char* name : {"qubic", "connect-four", "score-four", "tic-tac-pro", "gomoku"}) {
    const Model model = load_model(source_file(fmt::format("models/{}.h5", name)));
    const auto [value, policy] = rounding_errors(Game(name), model);
    EXPECT_LT(value, 0.03) << name;
    EXPECT_LT(policy, 0.04) << name;
  }
}

TEST(LineNetwork, FollowsValuesThatGrowFarBeyondSixteenBits) {
  const Game game("connect-four");
  const Model model = times(Model::untrained(game.rules(), {16, 4}, 2), 8);
  const Position position = after(game, "4 4 3 5");
  const Evaluation exact = make_float_network(game, model)->evaluate(position);
  const Evaluation rounded = make_line_network(game, model)->evaluate(position);
  float largest = 0;
  for (const Move move : game.legal_moves(position))
    largest = std::max(largest, std::abs(exact.logits[move]));
  ASSERT_GT(largest, 1e6);
  for (const Move move : game.legal_moves(position))
    EXPECT_NEAR(rounded.logits[move], exact.logits[move], largest / 10);
}

TEST(LineNetwork, ATransformedPositionGetsExactlyTheTransformedPolicy) {
  Rng rng(4);
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
    const Position position = random_position(game, game.board().cell_count() / 4, rng);
    const Evaluation original = network->evaluate(position);
    for (const Symmetry& symmetry : game.symmetries().all()) {
      const Evaluation image = network->evaluate(symmetry.apply(position));
      ASSERT_EQ(image.chances, original.chances) << name;
      for (const Move move : game.legal_moves(position))
        ASSERT_EQ(image.logits[symmetry.apply(move)], original.logits[move]) << name;
    }
  }
}

TEST(LineNetwork, AnEvaluationDoesNotDependOnEarlierOnes) {
  const Game game("score-four");
  const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
  Rng rng(5);
  const Position position = random_position(game, 31, rng);
  const Evaluation first = network->evaluate(position);
  network->evaluate(random_position(game, 20, rng));
  EXPECT_EQ(network->evaluate(position).logits, first.logits);
}

TEST(LineNetwork, ServesTheBoardWhoseLinesHaveTheMostCells) {
  const Game game("grid:256x1,line=128");
  const Evaluation evaluation =
      make_line_network(game, Model::untrained(game.rules(), {8, 1}, 1))->evaluate({});
  EXPECT_EQ(evaluation.logits[Move(3)], evaluation.logits[Move(252)]);
  EXPECT_NE(evaluation.logits[Move(3)], evaluation.logits[Move(60)]);
}

TEST(LineNetwork, NanWeightsGiveANamedError) {
  const Game game("qubic");
  Model model = Model::untrained(game.rules(), {}, 1);
  model.weights[model.layout().policy.offset] = std::nanf("");
  EXPECT_THROW(make_line_network(game, model), Failure);
  EXPECT_THROW(make_float_network(game, model)->evaluate({}), Failure);
  EXPECT_THAT(refusal([&] { decode_model(encode_model(model)); }), HasSubstr("'policy' hold NaN"));
}

}  // namespace qubic::test
