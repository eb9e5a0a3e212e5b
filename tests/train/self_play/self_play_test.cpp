#include "tests/helpers/shards.h"
#include "tests/helpers/testing.h"
#include "train/self_play/shard_player.h"

namespace qubic::test {

TEST(SelfPlay, GamesDoNotDependOnTheThreads) {
  const Game game("qubic");
  EXPECT_EQ(some_games(game, 12, 1), some_games(game, 12, 3));
}

// Long, drawn games teach nothing, and a run that starts with them stays weak.
TEST(SelfPlay, UntrainedNetworksPlayShortGamesOfGomokuWhateverTheirSeed) {
  const Game game("gomoku");
  TrainingConfig config;
  config.self_play = {.games = 8, .simulations = 32};
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Model model = Model::untrained(game.rules(), {.width = 32, .blocks = 9},
                                         derive_seed(seed, SeedUse::kWeights));
    const Shard shard = play_shard({game, config, model, 1}, {2}).shard;
    std::size_t plies = 0;
    for (const SelfPlayGame& played : shard.games) plies += played.turns.size();
    EXPECT_LT(plies / config.self_play.games, 55U) << "seed " << seed;
  }
}

}  // namespace qubic::test
