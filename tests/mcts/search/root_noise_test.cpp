#include <numeric>

#include "mcts/search/root_noise.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(RootNoise, MovesExactlyItsShareAndOnlyAmongTheMoves) {
  const Game game("score-four");
  const MoveSet moves = game.legal_moves({});
  PerMove<float> priors;
  priors[moves[0]] = 1;
  EXPECT_EQ(with_noise(priors, moves, 0, Rng(1)), priors);

  const PerMove<float> noisy = with_noise(priors, moves, 0.25F, Rng(1));
  EXPECT_EQ(noisy, with_noise(priors, moves, 0.25F, Rng(1)));
  EXPECT_NE(noisy, with_noise(priors, moves, 0.25F, Rng(2)));
  EXPECT_NEAR(std::accumulate(noisy.values.begin(), noisy.values.end(), 0.0), 1, 1e-5);
  EXPECT_GT(noisy[moves[0]], 0.75);
  for (int index = 0; index < Move::kCount; ++index)
    EXPECT_EQ(noisy[Move(index)] > 0, moves.contains(Move(index)));
}

TEST(RootNoise, FavoursAFewMovesAtATimeAndNoneOnAverage) {
  constexpr int kDraws = 4000;
  const MoveSet moves = Game("score-four").legal_moves({});
  PerMove<double> mean;
  double mean_of_largest = 0;
  for (int seed = 0; seed < kDraws; ++seed) {
    const PerMove<float> noise = with_noise({}, moves, 1, Rng(seed));
    for (const Move move : moves) mean[move] += noise[move] / kDraws;
    mean_of_largest += std::ranges::max(noise.values) / kDraws;
  }
  for (const Move move : moves) EXPECT_NEAR(mean[move], 1.0 / 16, 0.01);
  EXPECT_GT(mean_of_largest, 0.4);
}

TEST(RootNoise, OnALargeBoardLeansToTheCellsOnTheMostLines) {
  const Game game("gomoku");
  const Position position = after(game, "h8 a1 h9 a15");
  const MoveSet moves = game.legal_moves(position);
  const PerMove<float> lean = lean_of_noise(game, position);
  PerMove<double> total;
  for (int seed = 0; seed < 500; ++seed) {
    const PerMove<float> noise = with_noise({}, moves, 1, Rng(seed), lean);
    for (const Move move : moves) total[move] += noise[move];
  }
  EXPECT_GT(total[parse_move(game, position, "i8")], 10 * total[parse_move(game, position, "o1")]);
}

TEST(RootNoise, HasNoLeanWhereASearchCanTryMostMoves) {
  for (const char* name : {"qubic", "grid:12x10,line=4,gravity"})
    EXPECT_EQ(lean_of_noise(Game(name), {}), PerMove<float>());
}

}  // namespace qubic::test
