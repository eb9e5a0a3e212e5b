#include "mcts/search/search.h"

#include <functional>
#include <numeric>
#include <set>

#include "mcts/inference/line_network.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// Loves the last cell, hates all others, and calls every position even.
class ExtremeEvaluator final : public Evaluator {
 public:
  Evaluation evaluate(const Position& /*position*/) override {
    Evaluation evaluation{.chances = {.win = 0.5F}};
    evaluation.logits.values.fill(-10'000);
    evaluation.logits.values.back() = 10'000;
    return evaluation;
  }
};

// Has no opinion on moves, and takes its chances from a function.
class ScriptedEvaluator final : public Evaluator {
 public:
  explicit ScriptedEvaluator(std::function<Chances(const Position&)> chances)
      : chances_(std::move(chances)) {}
  Evaluation evaluate(const Position& position) override { return {.chances = chances_(position)}; }

 private:
  std::function<Chances(const Position&)> chances_;
};

SearchResult search_once(const Game& game, const Position& position, std::int64_t simulations,
                         const SearchOptions& options = {}) {
  const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
  return Search(game, *network, options).run(position, {simulations}, 0);
}

}  // namespace

TEST(Search, WithRandomWeightsAndTheSmallestBudgetItWinsInOneElseBlocks) {
  const Game game("qubic");
  for (const int simulations : {0, 1}) {
    EXPECT_EQ(
        format_move(game,
                    search_once(game, after(game, "111 211 112 212 113 213"), simulations).best),
        "114");
    EXPECT_EQ(
        format_move(game, search_once(game, after(game, "111 211 112 212 113"), simulations).best),
        "114");
  }
}

TEST(Search, ExtremeLogitsStillGiveALegalMove) {
  const Game game("qubic");
  ExtremeEvaluator evaluator;
  const Position position = after(game, "444");
  const SearchResult result = Search(game, evaluator, {}).run(position, {50}, 0);
  EXPECT_TRUE(game.legal_moves(position).contains(result.best));
  EXPECT_GT(result.policy[result.best], 0);
}

TEST(Search, AWonPositionReadsAsWonForEitherColour) {
  const Game game("tic-tac-toe");
  for (const char* moves : {"11 12 22 13", "12 11 32 22 33 31 23"}) {
    for (const bool threats : {true, false}) {
      const SearchResult result = search_once(game, after(game, moves), 500, {.threats = threats});
      EXPECT_EQ(result.proved, Outcome::kWin);
      EXPECT_EQ(result.chances.value(), 1);
    }
  }
}

TEST(Search, ADrawBacksUpZero) {
  const Game game("tic-tac-toe");
  const SearchResult result = search_once(game, after(game, "22 11 33 13 12 32"), 500);
  EXPECT_EQ(result.proved, Outcome::kDraw);
  EXPECT_EQ(result.chances.value(), 0);
}

TEST(Search, ItsProofsAndMovesAgreeWithMinimaxInEveryGame) {
  Rng rng(6);
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    Minimax minimax(game);
    for (int trial = 0; trial < 6; ++trial) {
      const Position position = random_position(game, game.board().cell_count() - 5, rng);
      if (position.ply() < game.board().cell_count() - 7) continue;
      const SearchResult result =
          search_once(game, position, 1'000'000, {.threats = trial % 2 == 0});
      ASSERT_EQ(result.proved, minimax.value(position))
          << name << " " << format_position(game, position);
      ASSERT_EQ(result.proved, -minimax.value(game.play(position, result.best))) << name;
    }
  }
}

TEST(Search, WhenLostItTakesTheLongestDefence) {
  const Game game("qubic");
  ThreatSearch threats(game);
  Rng rng(7);
  for (int lost = 0; lost < 20;) {
    const Position position = random_position(game, 15, rng);
    const SearchResult result = search_once(game, position, 20);
    if (result.proved != Outcome::kLoss) continue;
    ++lost;
    const auto plies_after = [&](Move move) {
      const auto win = threats.find_shortest_win(game.play(position, move));
      return win ? win->plies() : kMaxCells;
    };
    for (const Move move : game.legal_moves(position))
      EXPECT_GE(plies_after(result.best), plies_after(move));
    const MoveSet blocks = game.blocking_moves(position);
    EXPECT_TRUE(blocks.empty() || blocks.contains(result.best));
  }
}

TEST(Search, AtTheGraphsCapAMoveStillComes) {
  const Game game("qubic");
  const SearchResult result = search_once(game, {}, Budget::kUnlimited, {.max_nodes = 500});
  EXPECT_LE(result.simulations, 500);
  EXPECT_GT(result.policy[result.best], 0);
}

TEST(Search, ARunBuildsOnEarlierOnesUntilItForgets) {
  const Game game("qubic");
  const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
  Search search(game, *network, {});
  const auto root_visits = [&] {
    int visits = 0;
    for (const MoveReport& report : search.report_moves()) visits += report.visits;
    return visits;
  };
  const Position position = after(game, "111 222");
  const SearchResult first = search.run(position, Budget{100}, 1);
  EXPECT_EQ(root_visits(), 100);
  search.run(position, Budget{100}, 1);
  EXPECT_EQ(root_visits(), 200);
  search.forget();
  EXPECT_EQ(search.run(position, Budget{100}, 1).policy, first.policy);
}

TEST(Search, ProofsFromEarlierMovesOfAGameStayTrue) {
  Rng rng(8);
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    Minimax minimax(game);
    const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
    Search search(game, *network, {.threats = rng.chance(0.5), .max_nodes = 400});
    Position position = random_position(game, game.board().cell_count() - 6, rng);
    if (position.ply() < game.board().cell_count() - 7) continue;
    for (; !game.outcome(position);
         position = game.play(position, random_move(game.legal_moves(position), rng))) {
      const SearchResult result = search.run(position, Budget{150}, 1);
      ASSERT_TRUE(game.legal_moves(position).contains(result.best)) << name;
      if (!result.proved) continue;
      ASSERT_EQ(result.proved, minimax.value(position)) << name;
      ASSERT_EQ(result.proved, -minimax.value(game.play(position, result.best))) << name;
    }
  }
}

TEST(Search, APositionIsEvaluatedOnceHoweverItIsReached) {
  const Game game("tic-tac-toe");
  ScriptedEvaluator evaluator([](const Position&) { return Chances{.draw = 1}; });
  const SearchResult result = Search(game, evaluator, {.threats = false}).run({}, Budget{}, 0);
  EXPECT_EQ(result.proved, Outcome::kDraw);
  // The game has 5,478 positions, and over half a million paths to them.
  EXPECT_LT(result.evaluations, 5478);
}

TEST(Search, AProvedDrawIsNotVisitedAgain) {
  const Game game("tic-tac-toe");
  // It fears every open position, which makes a proved draw look like the best place to be.
  ScriptedEvaluator evaluator([](const Position&) { return Chances{.win = 0.9F}; });
  const SearchResult result = Search(game, evaluator, {.threats = false}).run({}, Budget{5478}, 0);
  EXPECT_EQ(result.proved, Outcome::kDraw);
}

TEST(Search, OfSymmetricMovesOneIsSearchedAndAllShareItsResults) {
  const Game game("qubic");
  const auto network = make_line_network(game, Model::untrained(game.rules(), {}, 1));
  Search search(game, *network, {});
  const SearchResult result = search.run({}, Budget{10}, 0);
  std::set<float> values;
  for (const MoveReport& report : search.report_moves()) {
    values.insert(report.chances.value().value());
    EXPECT_FALSE(report.proved);
    EXPECT_EQ(result.policy[report.move],
              result.policy[game.symmetries().stand_ins({})[report.move]]);
  }
  EXPECT_EQ(values.size(), 2);  // The empty cube has two kinds of cell.
  EXPECT_NEAR(std::reduce(result.policy.values.begin(), result.policy.values.end()), 1, 1e-5);
}

TEST(Search, OfTwoLikelyWinsItPlaysTheSaferOne) {
  const Game game("qubic");
  const Bitboard safe_cell = after(game, "233").occupied();
  ScriptedEvaluator evaluator([&](const Position& position) {
    const Chances first{.win = (position.of(Player::kFirst) & safe_cell) != 0 ? 0.995F : 0.97F};
    return position.mover() == Player::kFirst ? first : first.for_opponent();
  });
  const Position lopsided = after(game, "112 324 413 141");
  const SearchResult result = Search(game, evaluator, {}).run(lopsided, Budget{200}, 0);
  EXPECT_EQ(format_move(game, result.best), "233");
  EXPECT_GT(result.policy[result.best], 0.5);
}

}  // namespace qubic::test
