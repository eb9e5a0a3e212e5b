#include "play/formats/saved_game.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(SavedGame, KeepsItsMovesTimesAndAnyName) {
  const Game game("connect-four");
  GameRecord record{History(game)};
  record.players = {{{"human", "a \"b\" # c\u00a0d"}, {"level:n=3", "Level 3"}}};
  record.add(parse_move(game, {}, "4"), {1.5});
  const SavedGame read = decode_saved_game({encode_saved_game(record), "game.toml"});
  EXPECT_EQ(read.record.history.moves(), record.history.moves());
  EXPECT_EQ(read.record.cost_of(0).seconds, 1.5);
  EXPECT_EQ(read.record.name(Player::kFirst), record.name(Player::kFirst));
}

}  // namespace qubic::test
