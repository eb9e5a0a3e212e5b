#include "eval/tournament/tournament.h"

#include <thread>

#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Tournament between(const Game& game, const Words& specs, int games, const char* openings) {
  Tournament tournament{.openings = Openings(game, openings, 1), .games_per_pairing = games};
  for (const std::string& spec : specs) tournament.agents.push_back(load_agent(game, spec));
  return tournament;
}

}  // namespace

TEST(Tournament, ResultsDoNotDependOnTheThreads) {
  const Game game("qubic");
  const Tournament tournament =
      between(game, {"threat", "rollout:sims=10", "heuristic"}, 11, "random:4");
  const Standings one = play_tournament(tournament, 1);
  const Standings three = play_tournament(tournament, 3);
  ASSERT_EQ(one.matches().size(), 3);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(one.matches()[i].as_first.games(), 6);
    EXPECT_EQ(one.matches()[i].as_second.games(), 5);
    EXPECT_EQ(one.matches()[i].pairs, three.matches()[i].pairs);
    EXPECT_EQ(one.agents()[i].times.count(), three.agents()[i].times.count());
  }
}

TEST(Tournament, ADrawScoresHalfAndNoGameIsPlayedThatCanOnlyRepeat) {
  const Game game("tic-tac-toe");
  Tournament tournament = between(game, {}, 40, "none");
  const AgentFactory perfect = model_agent(game, Model::untrained(game.rules(), {}, 1), 100'000);
  tournament.agents = {perfect, perfect};
  const Standings standings = play_tournament(tournament, 2);
  const MatchResult& match = standings.matches()[0];
  EXPECT_EQ(match.total().draws, 2);
  EXPECT_EQ(match.total().score(), 0.5);
  EXPECT_EQ(match.distinct_games.count(), 2);
  EXPECT_LT(match.interval().low, 0.5);
  EXPECT_EQ(standings.agents()[1].name, "model (2)");
}

TEST(Tournament, AnAgentThatOverrunsItsClockForfeits) {
  class Sleeper final : public Agent {
    Decision choose(const History& history, const Limits& /*limits*/) override {
      std::this_thread::sleep_for(std::chrono::duration<double>(2 * Clocks::kGraceSeconds));
      return {history.game().legal_moves(history.position())[0]};
    }
  } sleeper;
  const Game game("qubic");
  const GameRecord played = play_game(History(game), {Seat{&sleeper, 1}, Seat{&sleeper, 1}},
                                      {.clocks = Clocks{{0.01, 100}}});
  EXPECT_EQ(played.forfeit.value().reason, "lost on time");
  EXPECT_EQ(played.outcome_for(Player::kFirst), Outcome::kLoss);
}

TEST(Tallies, QuantilesAreWithinOnePercent) {
  MoveTimes times;
  for (int i = 1; i <= 1000; ++i) times.add(i / 1000.0);
  EXPECT_NEAR(times.quantile(0.95), 0.95, 0.0096);
  EXPECT_NEAR(times.mean(), 0.5005, 1e-9);
  EXPECT_EQ(times.max(), 1);
}

TEST(Tallies, DistinctCountsAreExactThenClose) {
  DistinctCounter counter;
  for (std::uint64_t i = 0; i < 300'000; ++i) counter.add(scramble(i % 100'000));
  EXPECT_EQ(counter.count(), 100'000);
  for (std::uint64_t i = 0; i < 600'000; ++i) counter.add(scramble(i));
  EXPECT_NEAR(counter.count(), 600'000, 6000);
}

}  // namespace qubic::test
