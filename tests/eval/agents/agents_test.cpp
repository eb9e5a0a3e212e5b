#include <set>

#include "engine/tactics/threat_search.h"
#include "support/core/spec.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

std::string move_of(const Game& game, const char* spec, const char* moves) {
  return format_move(
      game, load_agent(game, spec).create()->choose(History(game, after(game, moves)), {}).move);
}

}  // namespace

TEST(Heuristic, WinsElseBlocksElseTakesTheCentre) {
  const Game game("tic-tac-pro");
  EXPECT_EQ(move_of(game, "heuristic", "1 9 1 9"), "1");
  EXPECT_EQ(move_of(game, "heuristic", "1 9 1"), "1");
  EXPECT_EQ(move_of(game, "heuristic", ""), "5");
  EXPECT_EQ(move_of(game, "heuristic", "5 5"), "5");
  EXPECT_EQ(move_of(Game("cube3"), "heuristic", ""), "222");
}

TEST(Temperature, VariesAMoveByTheSeedButKeepsAProvedWin) {
  const Game game("connect-four");
  const auto moves_of = [&](const std::string& spec, const char* moves) {
    const auto agent = load_agent(game, spec).create();
    std::set<std::string> chosen;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      agent->new_game(seed);
      chosen.insert(format_move(game, agent->choose(History(game, after(game, moves)), {}).move));
    }
    return chosen;
  };
  EXPECT_EQ(moves_of("model:sims=30", "17").size(), 1);
  for (const std::string spec :
       {"model:sims=0", "model:sims=30,exploration=20", "rollout:sims=30"}) {
    EXPECT_GT(moves_of(spec + ",temperature=5", "17").size(), 1) << spec;
    EXPECT_THAT(moves_of(spec + ",temperature=5", "414141"), ::testing::ElementsAre("4")) << spec;
  }
  EXPECT_FALSE(load_agent(game, "model:temperature=1").traits.ignores_seed);
}

TEST(ThreatAgent, LeavesNoWinByThreatsWhenItCanHelpIt) {
  for (const char* name : {"qubic", "score-four"}) {
    const Game game(name);
    ThreatSearch threats(game);
    const auto agent = load_agent(game, "threat").create();
    Rng rng(8);
    for (int trial = 0; trial < 200; ++trial) {
      const Position position = random_position(game, 11, rng);
      if (threats.find_win(position)) continue;
      const auto is_safe = [&](Move move) { return !threats.find_win(game.play(position, move)); };
      bool any_safe = false;
      for (const Move move : game.legal_moves(position)) any_safe = any_safe || is_safe(move);
      EXPECT_EQ(is_safe(agent->choose(History(game, position), {}).move), any_safe);
    }
  }
}

TEST(Agents, ThreatAndModelPlaySymmetricPositionsAlike) {
  const Game game("qubic");
  Rng rng(9);
  const Position position = random_position(game, 6, rng);
  for (const AgentFactory& factory :
       {load_agent(game, "threat"), model_agent(game, Model::untrained(game.rules(), {}, 1), 8)}) {
    const auto agent = factory.create();
    const auto result = [&](const Position& from) {
      return game.symmetries()
          .canonical(game.play(from, agent->choose(History(game, from), {}).move))
          .position;
    };
    const Position expected = result(position);
    for (const Symmetry& symmetry : game.symmetries().all())
      EXPECT_EQ(result(symmetry.apply(position)), expected);
  }
}

TEST(ThreatAgent, PlaysTheSameMoveUnderATimeLimit) {
  const Game game("qubic");
  const auto agent = load_agent(game, "threat").create();
  Rng rng(10);
  for (int trial = 0; trial < 20; ++trial) {
    const History history(game, random_position(game, 3, rng));
    EXPECT_EQ(agent->choose(history, {.seconds = 600}).move, agent->choose(history, {}).move);
  }
}

TEST(Agents, OnlyATimedSearchBuildsOnEarlierMoves) {
  const Game game("tic-tac-toe");
  const auto agent = model_agent(game, Model::untrained(game.rules(), {}, 1), 1).create();
  const History history(game, after(game, "23"));
  const auto simulations = [&](const Limits& limits) {
    return agent->choose(history, limits).simulations;
  };
  // Each of these searches ends with a proof, long before its limit.
  const Limits timed{.seconds = 600};
  const Limits counted{.nodes = 1'000'000};

  const std::int64_t first = simulations(timed);
  EXPECT_GT(first, 0);
  EXPECT_EQ(simulations(timed), 0);
  agent->new_game(1);
  EXPECT_EQ(simulations(timed), first);

  const std::int64_t fresh = simulations(counted);
  EXPECT_GT(fresh, 0);
  EXPECT_EQ(simulations(counted), fresh);
}

TEST(Spec, QuotesKeepCommasAndACommandTakesTheRest) {
  Spec spec("UGI: name=" + Spec::quote_value("it's, me") + ",command=run a,b=c");
  EXPECT_EQ(spec.kind(), "ugi");
  EXPECT_EQ(spec.text("name"), "it's, me");
  EXPECT_EQ(spec.text("command"), "run a,b=c");
}

TEST(Spec, MistakesAreRefusedWithTheReason) {
  const Game game("qubic");
  for (const auto& [text, reason] :
       std::map<std::string, std::string>{{"treat", "did you mean 'threat'"},
                                          {"runs/mine", "write model:file=runs/mine"},
                                          {"model:mine.h5", "write model:file=mine.h5"},
                                          {"rollout:sim=3", "did you mean 'sims'"},
                                          {"threat:sims=3", "unknown option"},
                                          {"rollout:sims=-1", "from 0 to"},
                                          {"rollout:sims=1,sims=2", "twice"},
                                          {"model:sims=1,movetime=2", "not both"},
                                          {"model:file=nowhere.h5", "nowhere.h5: cannot read"},
                                          {"random:name='a", "not closed"},
                                          {"random:name=a,b", "single quotes"}}) {
    const std::string& spec = text;
    EXPECT_THAT(refusal([&] { load_agent(game, spec); }), HasSubstr(reason));
  }
}

}  // namespace qubic::test
