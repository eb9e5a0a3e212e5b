#include "eval/openings/openings.h"
#include <set>
#include "engine/solver/solver.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Openings, BalancedOnesAreDistinctUndecidedAndInAFixedOrder) {
  const Game game("qubic");
  const Openings openings(game, "balanced", 1);
  std::set<Position> distinct;
  for (int round = 0; round < 30; ++round) {
    const Position position = openings.for_round(round).position();
    EXPECT_TRUE(distinct.insert(game.symmetries().canonical(position).position).second);
    EXPECT_EQ(Solver(game).solve(position, Budget{200}).value, std::nullopt);
  }
  EXPECT_EQ(Openings(game, "balanced", 1).for_round(29).moves(), openings.for_round(29).moves());
}

TEST(Openings, BalancedGomokuOnesStayEvenUnderADeeperSearch) {
  const Game game("gomoku");
  const auto mean_lead = [&](const Openings& openings) {
    const auto agent = load_agent(game, "model:sims=1500").create();
    float sum = 0;
    for (int round = 0; round < 4; ++round)
      sum += std::abs(agent->choose(openings.for_round(round), {}).assessment->value);
    return sum / 4;
  };
  EXPECT_LT(
      mean_lead(Openings::by_default(game, 1, OpeningJudge::shipped(game, standard_agents()))),
      0.35);
  EXPECT_GT(mean_lead(Openings(game, "random:4", 1)), 0.5);
}

TEST(Openings, RandomGomokuOnesLieTogetherAndAwayFromTheEdge) {
  const Game game("gomoku");
  const Openings openings(game, "random:5", 1);
  for (int round = 0; round < 50; ++round) {
    const History opening = openings.for_round(round);
    for (std::size_t ply = 0; ply < opening.moves().size(); ++ply) {
      const int cell = opening.moves()[ply].index();
      const auto [cube, layer, row, column] = game.board().coordinates(cell);
      ASSERT_LE(std::max(std::abs(row - 7), std::abs(column - 7)), 4);
      ASSERT_TRUE(ply == 0 || (game.board().neighbourhood(cell) &
                               opening.first_plies(ply).position().occupied()) != 0);
    }
  }
}

TEST(Openings, AreReadAsOffsetsFromTheCentreWhereThatIsPlainOrAskedFor) {
  const Game game("gomoku");
  const Scratch scratch;
  const auto read = [&](const std::string& text, const std::string& prefix = "") {
    std::string moves;
    const std::string complaint = refusal([&] {
      moves = format_moves(
          game, Openings(game, prefix + scratch.write("book", text), 1).for_round(0).moves());
    });
    return moves.empty() ? complaint : moves;
  };
  EXPECT_EQ(read("0,0, 1,-1\n"), "h8 i7");
  EXPECT_EQ(read("\xEF\xBB\xBFMy openings\r\n\r\n1,2, 3,4\r\n-1;0;2;2\r\n"), "i10 k12");
  EXPECT_EQ(read("1,2, 3,4\n", "offsets:"), "i10 k12");
  EXPECT_EQ(read("name,opening\nA,\"0,0, 1,−1\"\n"), "h8 i7");
  EXPECT_THAT(read("h8 i7\n0,0, 1,1\n"), HasSubstr("book:1: 'h8' is not an offset"));
  EXPECT_THAT(read("0,0, 1,-l\n"), HasSubstr("book:1: '-l' is not an offset"));
  EXPECT_EQ(read("0.0,0.0,1.0,(1)\n"), "h8 i7");
  EXPECT_EQ(read("(0,0) (1,-1)\n"), "h8 i7");
  EXPECT_THAT(read("inf,0, 1,1\n0,0, 1,1\n"), HasSubstr("book:1: 'inf' is not an offset"));
  EXPECT_THAT(read("０,０, １,-１\n0,0, 1,1\n"), HasSubstr("book:1:"));
  EXPECT_EQ(read("8,8, 9,9\n"), "h8 i9");
  EXPECT_EQ(read("H8i9g7\n"), "h8 i9 g7");
  EXPECT_EQ(read("1-2 3-4\n"), "b1 d3");
  EXPECT_THAT(read("1,2, 3,4\n"), HasSubstr("book:1: these numbers can be read two ways"));
  EXPECT_THAT(read("0,0\n8,-3, 6,-4\n"),
              HasSubstr("book:2: the offset 8,-3 from the centre is off"));
  EXPECT_THAT(read("0,0, 1,1\n0,0, 1\n"), HasSubstr("book:2: offsets come in pairs"));
  EXPECT_THAT(read("0,0, 0,0\n"), HasSubstr("book:1: h8 is taken"));
}

TEST(Openings, AFileHoldsPositionsOrMoves) {
  const Game game("tic-tac-toe");
  const Scratch scratch;
  const Openings openings(game, scratch.write("book", "# mine\r\n11 22\r\n\r\n..X...... O\r\n"), 1);
  EXPECT_EQ(openings.for_round(1).position(), after(game, "13"));
  EXPECT_EQ(openings.for_round(2).position(), after(game, "11 22"));
  EXPECT_THAT(refusal([&] { Openings(game, scratch.write("bad", "11\n11 11\n"), 1); }),
              HasSubstr("bad:2:"));
}

TEST(Openings, ThoseLongerThanTheGameAreRefused) {
  EXPECT_THAT(refusal([] { Openings(Game("cube3"), "random:26", 1); }), HasSubstr("over before"));
}

TEST(Openings, AShuffledBookHasTheSameOpeningsInTheSeedsOrder) {
  const Scratch scratch;
  const Game game("tic-tac-pro");
  const std::string file = scratch.write("book", "1\n2\n3\n4\n5\n6\n7\n8\n9\n");
  const auto order = [&](std::uint64_t seed, bool shuffled) {
    const Openings openings(game, file, seed, shuffled);
    std::string moves;
    for (int round = 0; round < 9; ++round)
      moves += format_moves(game, openings.for_round(round).moves());
    return moves;
  };
  EXPECT_EQ(order(1, false), "123456789");
  EXPECT_EQ(order(1, true), order(1, true));
  EXPECT_NE(order(1, true), order(2, true));
  EXPECT_TRUE(std::ranges::is_permutation(order(1, true), order(1, false)));
}

TEST(Openings, GoingOnFromThoseThatWerePlayedChangesNone) {
  for (const char* name : {"connect-four", "tic-tac-toe"}) {
    const Game game(name);
    const Openings whole(game, "balanced", 3);
    PlayedOpenings played;
    for (const int round : {0, 1, 3, 4, 30}) played[round] = whole.for_round(round).moves();
    const Openings resumed(game, "balanced", 3, false, played);
    for (int round = 0; round < 60; ++round)
      EXPECT_EQ(resumed.for_round(round).moves(), whole.for_round(round).moves()) << name << round;
  }
}

}  // namespace qubic::test
