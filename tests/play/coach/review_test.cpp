#include "play/coach/review.h"

#include "eval/agents/referee.h"
#include "play/coach/analysis.h"
#include "play/coach/reviewer.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Review guided_review(const History& history, const AgentFactory& analyst, ReviewOptions options) {
  options.solver.guide = analyst.guide;
  return review_game(history, analyst, options);
}

}  // namespace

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
      const Review review =
          guided_review(played, analyst, {.nodes = seed % 2 == 0 ? 20'000 : 100, .seconds = 0});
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
      guided_review(read_history(game, "22 12 11 33 31 13 21"), load_agent(game, "model"), {});
  ASSERT_EQ(review.defeat.value().ply, 1);
  History punished = review.history.first_plies(2);
  for (const Move move : review.moves[1].punishment) punished.play(move);
  EXPECT_EQ(punished.outcome_for(Player::kFirst), Outcome::kWin);
  EXPECT_EQ(review.standing_after(1, Player::kFirst).proved, Outcome::kDraw);
  EXPECT_EQ(review.standing_after(2, Player::kFirst).proved, Outcome::kWin);
}

TEST(Review, ProvesTheLosingTurnThatBruteForceFinds) {
  int defeats = 0;
  for (const char* name : {"tic-tac-toe", "tic-tac-toe:misere", "tic-tac-toe:wild",
                           "grid:4x4,gravity", "grid:4x3,line=3"}) {
    const Game game(name);
    Minimax minimax(game);
    const auto player = load_agent(game, "random").create();
    const auto opponent = load_agent(game, "random").create();
    const AgentFactory analyst = load_agent(game, "rollout:sims=2");
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
      const History played =
          play_game(History(game), {Seat{player.get(), seed}, Seat{opponent.get(), seed + 99}})
              .history;
      SCOPED_TRACE(fmt::format("{}: {}", name, format_moves(game, played.moves())));
      const Review review = guided_review(played, analyst, {.nodes = 0, .seconds = 600});
      ASSERT_TRUE(review.is_settled());
      ASSERT_EQ(review.defeat.has_value(), played.outcome_for(Player::kFirst) != Outcome::kDraw);
      if (!review.defeat) continue;
      std::optional<std::size_t> last_chance;
      for (std::size_t ply = 0; ply < played.moves().size(); ++ply) {
        const Position position = played.first_plies(ply).position();
        if (played.outcome_for(position.mover()) == Outcome::kLoss &&
            minimax.value(position) != Outcome::kLoss)
          last_chance = ply;
      }
      ASSERT_EQ(review.defeat->ply, last_chance);
      if (!last_chance) continue;
      ++defeats;
      const ReviewedMove& move = review.moves[*last_chance];
      EXPECT_TRUE(move.proved);
      EXPECT_EQ(move.verdict, Verdict::kBlunder);
      EXPECT_NE(
          minimax.value(game.play(played.first_plies(*last_chance).position(), move.better.at(0))),
          Outcome::kWin);
    }
  }
  EXPECT_GT(defeats, 50);
}

TEST(Review, SaysProbablyUntilItHasProvedWhereTheGameWasLost) {
  const Game game("connect-four");
  const History played = read_history(game, "44433354432363");
  const AgentFactory analyst = load_agent(game, "model");
  EXPECT_THAT(guided_review(played, analyst, {.nodes = 20'000, .seconds = 0}).defeat_text(),
              HasSubstr("X probably lost the game"));
  EXPECT_EQ(guided_review(played, analyst, {.seconds = 500}).defeat_text(),
            "X lost the game at turn 7, with the move 5.");
}

TEST(Review, WithdrawsAnEstimatedBlunderThatAShortProofClears) {
  const Game game("connect-four");
  const History played = read_history(game, "44433354432363");
  const AgentFactory analyst = load_agent(game, "model");
  const std::unique_ptr<SearchAgent> searcher = create_analyst(analyst, 1);
  const ReviewOptions options{.solver = {.guide = analyst.guide}};
  Reviewer reviewer(played, *searcher, options);
  reviewer.look_at_every_position();
  ASSERT_NE(reviewer.review().moves[4].verdict, Verdict::kOk);
  reviewer.check_estimated_mistakes(500);
  EXPECT_EQ(reviewer.review().moves[4].verdict, Verdict::kOk);
}

TEST(Review, KnowsThatEveryFirstMoveWinsQubic) {
  const Game game("qubic");
  const Review review =
      guided_review(read_history(game, "112 222"), load_agent(game, "model:sims=20"), {.nodes = 0});
  EXPECT_EQ(review.moves[0].verdict, Verdict::kOk);
  EXPECT_TRUE(review.moves[0].proved);
  EXPECT_THAT(review.defeat_text(), HasSubstr("O was lost from the start"));
}

TEST(Review, BlamesNoMoveForTheGapBetweenAProofAndAnEstimate) {
  const Game game("qubic");
  const AgentFactory analyst =
      load_agent(game, "model:sims=100,file=" + source_file("tests/data/small-qubic.h5").string());
  History played = read_history(game, "112 222");
  played.play(create_analyst(analyst, 1)->analyze(played.position()).moves[1].move);
  const ReviewedMove move = guided_review(played, analyst, {.nodes = 0, .seconds = 0}).moves[2];
  ASSERT_EQ(move.before.proved, Outcome::kWin);
  ASSERT_LT(move.after.score(), 0.85F);
  EXPECT_EQ(move.verdict, Verdict::kOk);
}

TEST(Review, CallsAnEstimateAnEstimate) {
  const Game game("connect-four");
  const Review review = guided_review(read_history(game, "1"), load_agent(game, "model"),
                                      {.nodes = 100, .seconds = 0});
  EXPECT_NE(review.moves[0].verdict, Verdict::kOk);
  EXPECT_FALSE(review.moves[0].proved);
  EXPECT_EQ(format_move(game, review.moves[0].better.at(0)), "4");
}

}  // namespace qubic::test
