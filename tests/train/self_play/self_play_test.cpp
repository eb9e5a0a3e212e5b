#include "tests/helpers/shards.h"
#include "tests/helpers/testing.h"
#include "train/self_play/shard_player.h"

namespace qubic::test {

TEST(SelfPlay, GamesDoNotDependOnTheThreads) {
  const Game game("qubic");
  EXPECT_EQ(some_games(game, 12, 1), some_games(game, 12, 3));
}

}  // namespace qubic::test
