#include "engine/solver/proof_progress.h"
#include "engine/solver/solver.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

class RandomGuide final : public Evaluator {
 public:
  Evaluation evaluate(const Position& position) override {
    Rng rng(position.hash());
    Evaluation evaluation{.chances = Chances::certain(static_cast<Outcome>(rng.below(3) - 1))};
    for (float& logit : evaluation.logits.values) logit = static_cast<float>(rng.below(20));
    return evaluation;
  }
};

// Knows every value, and is sure of the opposite.
class ContraryGuide final : public Evaluator {
 public:
  ContraryGuide(const Game& game, Minimax& minimax) : game_(game), minimax_(minimax) {}

  Evaluation evaluate(const Position& position) override {
    Evaluation evaluation{.chances = Chances::certain(-minimax_.value(position))};
    for (const Move move : game_.legal_moves(position))
      evaluation.logits[move] = 20 * static_cast<float>(minimax_.value(game_.play(position, move)));
    return evaluation;
  }

 private:
  const Game& game_;
  Minimax& minimax_;
};

}  // namespace

TEST(GuidedSolver, AgreesWithMinimaxWhateverItsGuideSays) {
  Rng rng(1);
  std::map<Outcome, int> seen;
  for (int round = 0; round < 150; ++round) {
    const Game game(random_grid(16, rng));
    const int empty_cells = game.rules().wild ? 6 : game.rules().gravity ? 12 : 9;
    const Position position =
        random_position(game, std::max(0, game.board().cell_count() - empty_cells), rng);
    if (game.board().cell_count() - position.ply() > empty_cells) continue;
    SCOPED_TRACE(game.name() + " " + format_position(game, position));
    Minimax minimax(game);
    ++seen[minimax.value(position)];
    for (const EvaluatorFactory& guide :
         {EvaluatorFactory([] { return std::make_unique<RandomGuide>(); }),
          EvaluatorFactory([&] { return std::make_unique<ContraryGuide>(game, minimax); })}) {
      // Alpha-beta would leave the guide nothing to say in so small a game.
      Solver solver(game, {.guide = guide});
      const Solution solution = solver.solve(position, {});
      ASSERT_EQ(solution.value, minimax.value(position));
      if (solution.value == Outcome::kLoss) continue;
      EXPECT_EQ(-minimax.value(game.play(position, *solution.move)), solution.value);
    }
  }
  for (const Outcome outcome : {Outcome::kWin, Outcome::kDraw, Outcome::kLoss})
    EXPECT_GT(seen[outcome], 5);
}

TEST(GuidedSolver, ProvesQubicInFewerNodesWithTheShippedModel) {
  const Game game("qubic");
  const Budget budget{20'000};
  EXPECT_EQ(Solver(game).solve({}, budget).value, std::nullopt);
  EXPECT_EQ(Solver(game, {.guide = shipped_guide(game)}).solve({}, budget).value, Outcome::kWin);
}

TEST(GuidedSolver, GivesMostOfItsNodesToTheWinnerThatTheGuideFirstDoubts) {
  const Game game("qubic");
  const EvaluatorFactory guide = shipped_guide(game);
  std::int64_t racing = 0;
  std::int64_t told = 0;
  for (const auto& [position, wins] :
       labelled_positions(game, source_file("tests/data/hard-wins.tsv"))) {
    if (told > 5000 || guide()->evaluate(position).chances.value() >= 0) continue;
    for (const auto& [favourite, nodes] :
         {std::pair{std::optional<Player>(), &racing}, {position.mover(), &told}}) {
      Solver solver(game, {.guide = guide});
      ASSERT_EQ(solver.solve(position, {}, favourite).value, Outcome::kWin);
      *nodes += solver.nodes();
    }
  }
  EXPECT_LT(racing, 3 * told);
}

TEST(GuidedSolver, ProvesThatConnectFourIsWonInTheCentre) {
  const Game game("connect-four");
  const Solution solution = Solver(game, {.guide = shipped_guide(game)}).solve({}, {});
  EXPECT_EQ(solution.value, Outcome::kWin);
  EXPECT_EQ(format_move(game, solution.move.value()), "4");
}

TEST(GuidedSolver, ConfirmsPascalPonsValues) {
  const Path folder = source_file("../shared/data/connect-four");
  if (!std::filesystem::exists(folder))
    GTEST_SKIP() << "Pascal Pons' positions are not distributed with qubic";
  const Game game("connect-four");
  Solver solver(game, {.guide = shipped_guide(game)});
  for (const char* set : {"end-easy.tsv", "middle-easy.tsv", "middle-medium.tsv"}) {
    const std::string text = contents(folder / set);
    const std::vector<std::string_view> rows = split(trim(text), '\n');
    for (std::size_t row = 0; row < rows.size(); row += 10) {
      const Solution solution = solver.solve(after(game, split(rows[row], '\t')[0]), {});
      EXPECT_THAT(std::string(rows[row]), HasSubstr(format_value(solution.value)));
    }
  }
}

TEST(MoveValues, IncludeWhatIsProvedAlreadyWhenNoBudgetIsLeft) {
  const Game game("tic-tac-toe:misere");
  Solver solver(game);
  const auto value_of = [&](const char* move) {
    return solver.move_values({}, Budget{0})[parse_move(game, {}, move)];
  };
  EXPECT_EQ(value_of("33"), std::nullopt);
  solver.solve(after(game, "11"), {});
  solver.solve(after(game, "22"), {});
  EXPECT_EQ(value_of("33"), Outcome::kLoss);
  EXPECT_EQ(value_of("22"), Outcome::kDraw);
}

TEST(ProofProgress, GrowsTowardsTheTrueValueAlone) {
  const Game game("qubic");
  Solver solver(game, {.guide = shipped_guide(game)});
  const auto progress = [&] { return ProofProgress::of(game, solver.table(), {}); };
  EXPECT_EQ(progress().win, 0);
  solver.solve({}, Budget{9'000});
  EXPECT_GT(progress().win, 0.05);
  EXPECT_LT(progress().win, 1);
  solver.solve({}, {});
  EXPECT_EQ(progress().win, 1);
  EXPECT_LT(progress().loss + progress().draw, 0.1);
}

}  // namespace qubic::test
