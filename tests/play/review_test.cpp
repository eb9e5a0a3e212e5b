#include "play/coach/review.h"

#include "eval/agents/referee.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Review, EveryProvedVerdictOnSmallBoardsAgreesWithBruteForce) {
  int proved_mistakes = 0;
  for (const char* name : {"tic-tac-toe", "tic-tac-toe:misere", "tic-tac-toe:wild",
                           "grid:4x4,gravity", "grid:4x3,line=3"}) {
    const Game game(name);
    Minimax minimax(game);
    const auto first = load_agent(game, "heuristic").create();
    const auto second = load_agent(game, "random").create();
    const AgentFactory analyst = load_agent(game, "rollout:sims=30");
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      const History played =
          play_game(History(game), {Seat{first.get(), seed}, Seat{second.get(), seed}}).history;
      // A small budget leaves some positions unproved beside proved ones.
      const Review review = review_game(played, analyst, {.nodes = seed % 2 == 0 ? 20'000 : 100});
      for (std::size_t ply = 0; ply < played.moves().size(); ++ply) {
        const ReviewedMove& move = review.moves[ply];
        if (!move.proved) continue;
        const Position position = played.first_plies(ply).position();
        const auto value_of = [&](Move tried) {
          return -minimax.value(game.play(position, tried));
        };
        SCOPED_TRACE(fmt::format("{}: {}, ply {}", name, format_moves(game, played.moves()), ply));
        ASSERT_EQ(move.before.proved, minimax.value(position));
        ASSERT_EQ(move.after.proved, value_of(move.move));
        ASSERT_EQ(move.verdict == Verdict::kOk, move.before.proved == move.after.proved);
        if (move.verdict == Verdict::kOk) continue;
        ++proved_mistakes;
        EXPECT_EQ(move.verdict == Verdict::kBlunder, move.after.proved == Outcome::kLoss);
        EXPECT_EQ(value_of(move.better.at(0)), move.before.proved);
      }
    }
  }
  EXPECT_GT(proved_mistakes, 100);
}

TEST(Review, NamesTheLosingMoveAndPunishesItToTheEnd) {
  const Game game("tic-tac-toe");
  const Review review =
      review_game(read_history(game, "22 12 11 33 31 13 21"), load_agent(game, "model"), {});
  ASSERT_EQ(review.losing_ply(), 1);
  History punished = review.history.first_plies(2);
  for (const Move move : review.moves[1].punishment) punished.play(move);
  EXPECT_EQ(punished.outcome_for(Player::kFirst), Outcome::kWin);
  EXPECT_EQ(review.standing_after(1, Player::kFirst).proved, Outcome::kDraw);
  EXPECT_EQ(review.standing_after(2, Player::kFirst).proved, Outcome::kWin);
}

TEST(Review, CallsAnEstimateAnEstimate) {
  const Game game("connect-four");
  const Review review =
      review_game(read_history(game, "1"), load_agent(game, "model"), {.nodes = 100});
  EXPECT_NE(review.moves[0].verdict, Verdict::kOk);
  EXPECT_FALSE(review.moves[0].proved);
  EXPECT_EQ(format_move(game, review.moves[0].better.at(0)), "4");
}

}  // namespace qubic::test
