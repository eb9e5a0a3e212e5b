#include "mcts/network/float_network.h"
#include "mcts/network/forward_pass.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(FloatNetwork, ATransformedPositionGetsTheTransformedPolicy) {
  Rng rng(4);
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    const auto network = make_float_network(game, Model::untrained(game.rules(), {}, 1));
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

TEST(FloatNetwork, GivesTheSameAnswersInRegistersOfEverySize) {
  const Game game("score-four");
  const Model model = Model::untrained(game.rules(), {.width = 16, .blocks = 2}, 1);
  Rng rng(6);
  const Position position = random_position(game, 21, rng);
  const Evaluation expected = make_float_network(game, model)->evaluate(position);
  const auto check = [&]<typename Vector>(const Vector& /*type*/) {
    const auto layer = std::make_unique<typename ForwardPass<Vector>::Layer>();
    const Evaluation found =
        ForwardPass<Vector>(game, model)
            .run(Features(game, model.shape, sizeof(Vector)).describe(position),
                 [&](std::size_t) -> auto& { return *layer; });
    EXPECT_NEAR(found.chances.win, expected.chances.win, 1e-6);
    for (const Move move : game.legal_moves(position))
      EXPECT_NEAR(found.logits[move], expected.logits[move], 1e-5);
  };
  check(FloatVector<16, 4>{});
  check(FloatVector<16, 16>{});
}

TEST(WeightLayout, IsTheSameInEveryGame) {
  const auto shapes_in = [](const Rules& rules) {
    std::vector<std::tuple<std::string, int, int>> shapes;
    for (const Tensor& tensor : WeightLayout(rules, {}).all)
      shapes.emplace_back(tensor.name, tensor.rows, tensor.columns);
    return shapes;
  };
  for (const std::string& name : all_game_names())
    EXPECT_EQ(shapes_in(Rules::parse(name)), shapes_in(Rules())) << name;
}

TEST(Vocabulary, ALineThatLacksTwoMarksIsOfOneKindWhateverItsLength) {
  const Vocabulary short_lines(Rules::parse("connect-four"), true);
  const Vocabulary long_lines(Rules::parse("grid:9x9,line=6,gravity"), true);
  EXPECT_EQ(short_lines.line_kind(LineOwner::kOwn, 2), long_lines.line_kind(LineOwner::kOwn, 4));
  EXPECT_NE(short_lines.line_kind(LineOwner::kOwn, 2), long_lines.line_kind(LineOwner::kOwn, 2));
  // So is the playable cell at the top of a stack, whatever its height.
  EXPECT_EQ(short_lines.stacked_cell_kind(5, 0, 10), long_lines.stacked_cell_kind(8, 0, 20));
}

}  // namespace qubic::test
