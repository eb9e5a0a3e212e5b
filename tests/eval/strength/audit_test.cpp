#include "eval/strength/audit.h"

#include <set>

#include "eval/strength/grading.h"
#include "eval/strength/hard_positions.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

AgentFactory seeded_agent(const Game& game, const std::string& spec,
                          std::unique_ptr<Agent>& agent) {
  AgentFactory factory = load_agent(game, spec);
  agent = factory.create();
  agent->new_game(1);
  return factory;
}

}  // namespace

TEST(Audit, AnEscapeReallyEscapesWhenReplayed) {
  const Game game("qubic");
  std::unique_ptr<Agent> agent;
  const AuditResult result = audit(game, seeded_agent(game, "heuristic", agent), {}, {}, 2);
  EXPECT_FALSE(result.proved);
  ASSERT_FALSE(result.escapes.empty());
  for (const History& escape : result.escapes) {
    History replayed(game);
    for (const Move move : escape.moves()) {
      replayed.play(replayed.position().mover() == Player::kFirst ? agent->choose(replayed, {}).move
                                                                  : move);
    }
    EXPECT_EQ(replayed.moves(), escape.moves());
    EXPECT_LT(replayed.outcome_for(Player::kFirst).value(), Outcome::kWin);
  }
}

TEST(Audit, AgreesWithPlayingEveryReply) {
  for (const char* name : {"tic-tac-toe", "tic-tac-toe:misere", "tic-tac-toe:wild",
                           "tic-tac-toe:size=4,line=3,gravity"}) {
    const Game game(name);
    for (const char* spec : {"random", "heuristic", "threat", "rollout:sims=20", "solver"}) {
      std::unique_ptr<Agent> agent;
      const AgentFactory factory = seeded_agent(game, spec, agent);
      for (const Player seat : {Player::kFirst, Player::kSecond}) {
        const Outcome worst = worst_outcome(game, *agent, seat);
        for (const Outcome goal : {Outcome::kWin, Outcome::kDraw}) {
          const AuditResult result = audit(game, factory, {.seat = seat, .goal = goal}, {}, 2);
          EXPECT_EQ(result.proved, worst >= goal) << name << " " << spec;
          EXPECT_EQ(result.escapes.empty(), result.proved);
        }
      }
    }
  }
}

TEST(Audit, ProvesTheShippedQubicModelAtAHundredSimulations) {
  const Game game("qubic");
  EXPECT_TRUE(audit(game, load_agent(game, "model:sims=100"), {}, {}, 2).proved);
}

TEST(Audit, ASpentBudgetProvesNothing) {
  const Game game("tic-tac-toe");
  const AgentFactory solver = load_agent(game, "solver");
  const AuditClaim claim{.goal = Outcome::kDraw};
  const std::int64_t needed = audit(game, solver, claim, {}, 1).positions;
  for (std::int64_t budget = 1; budget <= needed; ++budget) {
    const AuditResult result = audit(game, solver, claim, Budget{budget}, 1);
    EXPECT_EQ(result.proved, budget == needed);
    EXPECT_TRUE(result.escapes.empty());
  }
}

TEST(Grade, MatchesMinimaxOnDrawsWinsAndLosses) {
  const Game game("tic-tac-toe");
  std::unique_ptr<Agent> agent;
  const AgentFactory factory = seeded_agent(game, "random", agent);
  Minimax minimax(game);
  Rng rng(1);
  std::vector<TestPosition> tests;
  int kept = 0;
  while (tests.size() < 100) {
    const Position position =
        tests.emplace_back(TestPosition{random_position(game, rng.below(6), rng)}).position;
    const Move move = agent->choose(History(game, position), {}).move;
    kept += -minimax.value(game.play(position, move)) == minimax.value(position) ? 1 : 0;
  }
  const GradeReport report = grade_agent(game, factory, tests, {.threads = 2});
  EXPECT_EQ(report.overall.correct, kept);
  EXPECT_EQ(report.overall.wrong, 100 - kept);
  EXPECT_EQ(report.misses.size(), 100 - kept);
  EXPECT_GT(grade_agent(game, factory, tests, {.nodes = 0}).overall.unknown, 90);
}

TEST(HardPositions, AreSolvedDistinctAndTheSameOnAnyThreads) {
  const Game game("tic-tac-toe:size=4,line=3,gravity,misere");
  const std::vector<TestPosition> tests = find_hard_positions(game, {.count = 12, .threads = 3});
  ASSERT_EQ(tests.size(), 12);
  EXPECT_EQ(tests, find_hard_positions(game, {.count = 12}));
  Minimax minimax(game);
  std::set<Position> distinct;
  for (const auto& [position, winning, value] : tests) {
    EXPECT_EQ(minimax.value(position), winning.empty() ? Outcome::kDraw : Outcome::kWin);
    for (const Move move : winning)
      EXPECT_EQ(minimax.value(game.play(position, move)), Outcome::kLoss);
    EXPECT_TRUE(distinct.insert(game.symmetries().canonical(position).position).second);
  }
}

}  // namespace qubic::test
