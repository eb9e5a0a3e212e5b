#include <atomic>

#include "mcts/search/search.h"
#include "support/system/parallel.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// Calls every position even. Once armed, it throws after that many more.
class FusedEvaluator final : public Evaluator {
 public:
  Evaluation evaluate(const Position& /*position*/) override {
    if (--fuse == 0) throw Failure("blown");
    return {.chances = {.win = 0.5F}};
  }

  std::atomic<int> fuse = 0;
};

}  // namespace

TEST(ThreadedSearch, ItsProofsAndMovesAgreeWithMinimaxInEveryGame) {
  Rng rng(11);
  FusedEvaluator even;
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    Minimax minimax(game);
    const Position position = random_position(game, game.board().cell_count() - 7, rng);
    if (position.ply() < game.board().cell_count() - 8) continue;
    Search search(game, {&even, &even, &even}, {.threats = rng.chance(0.5)}, run_on_threads);
    const SearchResult result = search.run(position, {}, 0);
    ASSERT_EQ(result.proved, minimax.value(position)) << name;
    ASSERT_EQ(result.proved, -minimax.value(game.play(position, result.best))) << name;
  }
}

TEST(ThreadedSearch, KeepsToItsSimulationsAndOutlivesAnEvaluatorThatThrows) {
  const Game game("qubic");
  FusedEvaluator evaluator;
  Search search(game, {&evaluator, &evaluator, &evaluator, &evaluator}, {}, run_on_threads);
  evaluator.fuse = 2;
  EXPECT_THROW(search.run({}, {}, 0), Failure);
  EXPECT_EQ(search.run({}, {300}, 0).simulations, 300);
}

TEST(ThreadedSearch, GoesOnWhileItsTableGrowsAndCountsEveryVisit) {
  const Game game("connect-four");
  FusedEvaluator even;
  Search search(game, {&even, &even, &even}, {.threats = false}, run_on_threads);
  EXPECT_EQ(search.run({}, {10'000}, 0).simulations, 10'000);
  int visits = 0;
  for (const MoveReport& report : search.report_moves()) visits += report.visits;
  EXPECT_EQ(visits, 10'000);
}

TEST(ThreadedSearch, ProvesTheDrawOfAGameThatTakesManyBursts) {
  const Game game("tic-tac-toe");
  FusedEvaluator even;
  Search search(game, {&even, &even}, {.threats = false, .techniques = {.symmetry = false}},
                run_on_threads);
  const SearchResult result = search.run({}, {}, 0);
  EXPECT_EQ(result.proved, Outcome::kDraw);
  EXPECT_GT(result.simulations, 1000);
}

TEST(ThreadedSearch, AnAgentOnThreadsPlaysButIsNotTakenToRepeatItself) {
  const Game game("qubic");
  const AgentFactory agent = load_agent(game, "model:movetime=5,threads=2");
  const History history(game, after(game, "111 222"));
  EXPECT_GT(agent.create()->choose(history, {}).simulations, 0);
  EXPECT_FALSE(load_agent(game, "model:sims=5,threads=2").traits.repeatable);
  EXPECT_THAT(refusal([&] { load_agent(game, "rollout:threads=0"); }), HasSubstr("threads"));
}

}  // namespace qubic::test
