#include "eval/agents/referee.h"
#include "eval/strength/audit.h"
#include "eval/tournament/tournament_config.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

class ScriptedAgent final : public Agent {
 public:
  using Script = std::function<Move(const History&, const Limits&)>;
  explicit ScriptedAgent(Script script) : script_(std::move(script)) {}

  Decision choose(const History& history, const Limits& limits) override {
    return {script_(history, limits)};
  }

 private:
  Script script_;
};

Move nth_legal_move(const History& history, int rank = 0) {
  const MoveSet moves = history.game().legal_moves(history.position());
  return moves[rank % moves.size()];
}

}  // namespace

TEST(Referee, AnIllegalMoveForfeitsWhoeverPlaysIt) {
  const Game game("score-four");
  ScriptedAgent lawful(
      [](const History& history, const Limits&) { return nth_legal_move(history); });
  // A taken cell, a floating one, and one off the board.
  for (const int index : {0, 40, 255}) {
    ScriptedAgent cheat([&](const History&, const Limits&) { return Move(index); });
    const GameRecord played = play_game(History(game), {Seat{&lawful}, Seat{&cheat}});
    EXPECT_EQ(played.plies(), 1);
    EXPECT_EQ(played.outcome_for(Player::kSecond), Outcome::kLoss);
    EXPECT_THAT(played.forfeit.value().reason, HasSubstr("illegal move"));
  }
}

TEST(Referee, AMoveThatAStopCutShortIsNotRecorded) {
  const Game game("qubic");
  bool stop = false;
  ScriptedAgent agent([&](const History& history, const Limits&) {
    stop = history.moves().size() == 3;
    return nth_legal_move(history);
  });
  Referee referee({History(game)}, {Seat{&agent}, Seat{&agent}},
                  {.monitor = Monitor({[&] { return stop; }})});
  EXPECT_THROW(referee.play_agents(), Stopped);
  EXPECT_EQ(referee.record().plies(), 3);
}

TEST(Clocks, AMoveCostsItsTimeAndEarnsTheIncrement) {
  Clocks clocks{{10, 20}, {1, 2}};
  clocks.charge(Player::kSecond, 5);
  EXPECT_THAT(clocks.left, ElementsAre(10, 17));
  clocks.charge(Player::kFirst, 10 + Clocks::kGraceSeconds / 2);
  EXPECT_THAT(clocks.left, ElementsAre(1, 17));
  EXPECT_THROW(clocks.charge(Player::kFirst, 1 + 2 * Clocks::kGraceSeconds), Forfeit);
}

TEST(Clocks, AMoveGetsAShareOfItsOwnClockAndNeverOverHalf) {
  const Game qubic("qubic");
  const Game small("tic-tac-toe");
  const Clocks clocks{{30, 60}, {0, 4}};
  EXPECT_DOUBLE_EQ(clocks.share_for_move(History(qubic)), 2);
  EXPECT_DOUBLE_EQ(clocks.share_for_move(History(qubic, after(qubic, "111"))), 4 + 3);
  EXPECT_DOUBLE_EQ(clocks.share_for_move(History(small)), 6);
  EXPECT_DOUBLE_EQ((Clocks{{1, 1}, {100, 100}}.share_for_move(History(qubic))), 0.5);
  EXPECT_EQ((Limits{.seconds = 0.25, .clocks = clocks}.budget(History(qubic), {}).seconds), 0.25);
}

TEST(AgentRegistry, AKindFromOutsideTheLibraryPlaysInATournament) {
  AgentRegistry agents = standard_agents();
  agents.add({"nth", [](const Game& /*game*/, Spec& spec) {
                const auto rank = static_cast<int>(spec.integer("n", 0, 63).value_or(0));
                return AgentFactory{.create = [rank] {
                  return std::make_unique<ScriptedAgent>(
                      [rank](const History& history, const Limits&) {
                        return nth_legal_move(history, rank);
                      });
                }};
              }});
  const Game game("qubic");
  Settings settings("agents = ['nth:n=2', 'threat']\ngames = 6", "t.toml");
  const Standings standings = play_tournament(read_tournament(game, settings, agents), 2);
  EXPECT_EQ(standings.name(0), "nth:n=2");
  EXPECT_EQ(standings.matches()[0].total().losses, 6);
  EXPECT_EQ(standings.agents()[0].forfeits, 0);

  EXPECT_THAT(refusal([&] { agents.load(game, "nth:m=2"); }), HasSubstr("unknown option 'm'"));
  EXPECT_THAT(refusal([&] { audit(game, agents.load(game, "nth"), {}, {}, 1); }),
              HasSubstr("always makes the same moves"));
}

}  // namespace qubic::test
