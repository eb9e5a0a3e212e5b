#include <cmath>

#include "mcts/model_files/model_file.h"
#include "mcts/network/forward_pass.h"
#include "mcts/network/line_network.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(LineNetwork, ATransformedPositionGetsTheTransformedPolicy) {
  Rng rng(4);
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
    const Position position = random_position(game, game.board().cell_count() / 4, rng);
    const Evaluation original = network->evaluate(position);
    for (const Symmetry& symmetry : game.symmetries().all()) {
      const Evaluation image = network->evaluate(symmetry.apply(position));
      ASSERT_NEAR(image.chances.win, original.chances.win, 1e-5) << name;
      for (const Move move : game.legal_moves(position)) {
        ASSERT_NEAR(image.logits[symmetry.apply(move)], original.logits[move], 1e-4) << name;
      }
    }
  }
}

TEST(LineNetwork, AnEvaluationDoesNotDependOnEarlierOnes) {
  const Game game("score-four");
  const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
  Rng rng(5);
  const Position position = random_position(game, 30, rng);
  const Evaluation first = network->evaluate(position);
  network->evaluate(random_position(game, 20, rng));
  EXPECT_EQ(network->evaluate(position).logits, first.logits);
}

TEST(LineNetwork, GivesTheSameAnswersInRegistersOfEverySize) {
  const Game game("score-four");
  const Model model = Model::untrained(game.rules(), {.width = 16, .blocks = 2}, 1);
  Rng rng(6);
  const Position position = random_position(game, 21, rng);
  const Evaluation expected = make_line_network(game, model)->evaluate(position);
  const auto check = [&]<typename Vector>(const Vector& /*type*/) {
    const auto layer = std::make_unique<typename ForwardPass<Vector>::Layer>();
    const Evaluation found =
        ForwardPass<Vector>(game, model)
            .run(Features(game).describe(position), [&](std::size_t) -> auto& { return *layer; });
    EXPECT_NEAR(found.chances.win, expected.chances.win, 1e-6);
    for (const Move move : game.legal_moves(position))
      EXPECT_NEAR(found.logits[move], expected.logits[move], 1e-5);
  };
  check(FloatVector<16, 4>{});
  check(FloatVector<16, 16>{});
}

TEST(LineNetwork, ServesTheBoardWhoseLinesHaveTheMostCells) {
  const Game game("grid:256x1,line=128");
  const Evaluation evaluation =
      make_line_network(game, Model::untrained(game.rules(), {8, 1}, 1))->evaluate({});
  EXPECT_NEAR(evaluation.logits[Move(3)], evaluation.logits[Move(252)], 1e-3);
  EXPECT_NE(evaluation.logits[Move(3)], evaluation.logits[Move(60)]);
}

TEST(LineNetwork, OnAnOpenBoardSeesOnlyTheCellsNearMarks) {
  const Game game("gomoku");
  Features features(game);
  EXPECT_EQ(features.describe({}).cells().size(), 225);
  EXPECT_EQ(features.describe(after(game, "h8")).cells().size(), 24);
  EXPECT_EQ(features.describe(after(game, "h8 a1")).cells().size(), 24 + 8);
}

TEST(LineNetwork, NanWeightsGiveANamedError) {
  const Game game("qubic");
  Model model = Model::untrained(game.rules(), {}, 1);
  model.weights[model.layout().policy.offset] = std::nanf("");
  EXPECT_THROW(make_line_network(game, model)->evaluate({}), Failure);
  EXPECT_THAT(refusal([&] { decode_model(encode_model(model)); }), HasSubstr("'policy' hold NaN"));
}

}  // namespace qubic::test
