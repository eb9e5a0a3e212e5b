#include "play/user_files/leaderboard.h"

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Leaderboard, KeepsOnlyTheBestForEachPlayerGameAndOpponent) {
  const Scratch scratch;
  const Leaderboard board(scratch.path());
  EXPECT_TRUE(board.record({"one", "qubic", "threat", 1200}));
  EXPECT_FALSE(board.record({"one", "qubic", "threat", 1100}));
  EXPECT_TRUE(board.record({"one", "qubic", "threat", 1300}));
  EXPECT_TRUE(board.record({"one", "qubic", "model", 1000}));
  ASSERT_EQ(board.entries().size(), 2);
  EXPECT_EQ(board.entries()[1].score, 1300);
}

TEST(Leaderboard, GamesThatEndAtOnceAreAllKept) {
  const Scratch scratch;
  const Words home{"XDG_DATA_HOME=" + scratch.path().string()};
  std::vector<std::unique_ptr<Process>> games;
  for (int i = 0; i < 12; ++i) {
    games.push_back(
        std::make_unique<Process>(home + qubic_command({"play", "--game", "tic-tac-toe", "--agent",
                                                        "human", "--name", std::to_string(i)}),
                                  "x\n11\n21\n12\n22\n13\n"));
  }
  for (const auto& game : games) EXPECT_EQ(game->wait().status, 0);
  EXPECT_EQ(Process(home + qubic_command({"leaderboard", "--json"})).wait().json()["scores"].size(),
            12);
}

TEST(Leaderboard, VersionOneStillOpens) {
  const std::vector<LeaderboardEntry> entries =
      Leaderboard(source_file("tests/data/formats/leaderboard-1")).entries();
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].opponent, "human");
  EXPECT_EQ(entries[0].turns, 3);
}

TEST(Leaderboard, ADamagedFileIsNamedAndLeftAlone) {
  const Scratch scratch;
  const std::string file = scratch.write("leaderboard.json", "{\"scores\": [");
  EXPECT_THAT(refusal([&] { Leaderboard(scratch.path()).record({}); }),
              HasSubstr("leaderboard.json"));
  EXPECT_EQ(contents(file), "{\"scores\": [");
}

}  // namespace qubic::test
