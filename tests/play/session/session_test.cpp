#include "play/session/session.h"
#include "play/session/score.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Score, RewardsFewerTurnsAndLessTime) {
  EXPECT_DOUBLE_EQ(winners_score({20, 20, 20}), 1750);
  EXPECT_GT(winners_score({20, 20, 20}), winners_score({15, 15, 15, 15}));
  EXPECT_GT(winners_score({1, 1, 1}), winners_score({2, 2, 2}));
}

TEST(Session, UndoTakesBackThePersonsMoveWithItsReplyAndUnranksTheGame) {
  const Game game("tic-tac-toe");
  const auto agent = load_agent(game, "threat").create();
  Session session({.history = History(game), .players = {{{"human"}, {"threat"}}}},
                  {nullptr, agent.get()}, 1, false);
  const Move corner = parse_move(game, {}, "11");
  session.play(corner, 2);
  session.play_agents_move();
  EXPECT_EQ(session.record().plies(), 2);
  EXPECT_THAT(session.record().move_times(Player::kFirst), ElementsAre(2));
  EXPECT_FALSE(session.why_unranked());

  EXPECT_EQ(session.undo(), corner);
  EXPECT_EQ(session.record().plies(), 0);
  EXPECT_TRUE(session.why_unranked());
  EXPECT_THAT(refusal([&] { session.undo(); }), HasSubstr("no move of yours"));
}

}  // namespace qubic::test
