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
