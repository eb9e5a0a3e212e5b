#include "tests/helpers/shards.h"
#include "tests/helpers/testing.h"
#include "train/data/replay_window.h"

namespace qubic::test {

TEST(Shard, KeepsWholeGamesOfEveryKind) {
  for (const std::string& name : all_game_names()) {
    const Shard shard = some_games(Game(name), 3, 1);
    EXPECT_EQ(decode_shard(encode_shard(shard)), shard) << name;
  }
}

TEST(Shard, GamesThatBreakTheRulesAreRefused) {
  Shard shard = some_games(Game("qubic"), 1, 1);
  shard.games[0].turns.pop_back();
  EXPECT_THAT(refusal([&] { decode_shard(encode_shard(shard)); }),
              HasSubstr("do not give its outcome"));
  shard.games[0].turns[1].move = shard.games[0].turns[0].move;
  EXPECT_THAT(refusal([&] { decode_shard(encode_shard(shard)); }), HasSubstr("move 2 of game 1"));
}

TEST(Samples, ProvedValuesAreTheTruthForTheMoverInBothSeats) {
  const Game game("tic-tac-toe");
  Minimax minimax(game);
  std::set<std::pair<Player, Outcome>> seen;
  for (const SelfPlayGame& played : decode_shard(encode_shard(some_games(game, 200, 1))).games) {
    for (const Sample& sample : samples_of(game, played, 0)) {
      const Outcome truth = minimax.value(sample.position);
      if (std::max({sample.chances.win, sample.chances.draw, sample.chances.loss()}) < 1) continue;
      EXPECT_EQ(sample.chances, Chances::certain(truth));
      seen.emplace(sample.position.mover(), truth);
    }
  }
  EXPECT_EQ(seen.size(), 6);
}

TEST(Samples, TheOutcomeReachesEachMoverWithTheRightSign) {
  const Game game("tic-tac-toe");
  History history(game);
  play_moves(history, "11 21 12 22 13");
  SelfPlayGame played{.first_player_outcome = Outcome::kWin};
  for (const Move move : history.moves())
    played.turns.push_back({move, SearchTarget{.chances = {.draw = 1}}});
  const std::vector<Sample> samples = samples_of(game, played, 1);
  ASSERT_EQ(samples.size(), 5);
  for (const Sample& sample : samples) {
    EXPECT_EQ(sample.chances.value(), sample.position.mover() == Player::kFirst ? 1 : -1);
  }
}

TEST(ReplayWindow, HoldsOutSomeGamesAndDropsOldShards) {
  const Game game("qubic");
  ReplayWindow window(game, {.window = 2});
  std::int64_t positions = 0;
  for (int iteration = 1; iteration <= 3; ++iteration) {
    const Shard shard = some_games(game, 4, 1, iteration);
    window.add(shard);
    if (iteration > 1) positions += shard.positions();
  }
  const std::size_t held_out = window.held_out(1000).size();
  EXPECT_GT(held_out, 0);
  EXPECT_EQ(window.size() + held_out, positions);
}

TEST(ReplayWindow, DrawsLostPositionsLessOftenAndWeightsTheirValueToMakeUp) {
  const Game game("cube3");
  const Shard shard = some_games(game, 40, 1);
  // The share of lost positions: of the draws, and of their weight.
  const auto shares = [&](double lost_share) {
    constexpr int kDraws = 20'000;
    ReplayWindow window(game, {.lost_share = lost_share});
    window.add(shard);
    Rng rng(1);
    double lost = 0;
    double lost_weight = 0;
    double weight = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      const Sample& sample = window.draw(rng);
      weight += sample.value_weight;
      if (sample.chances.loss() <= 0.5F) continue;
      ++lost;
      lost_weight += sample.value_weight;
    }
    return std::pair(lost / kDraws, lost_weight / weight);
  };
  const auto [drawn, weighted] = shares(0.25);
  EXPECT_LT(drawn, shares(1).first / 2);
  EXPECT_NEAR(weighted, shares(1).first, 0.03);
}

TEST(ReplayWindow, NeverHoldsAnExcludedPositionInAnyOrientation) {
  const Game game("tic-tac-toe");
  const Shard shard = some_games(game, 200, 1);
  const auto corner_openings = [&](ReplayWindow& window) {
    window.add(shard);
    Rng rng(1);
    int count = 0;
    for (int draw = 0; draw < 5000; ++draw)
      count += window.draw(rng).position == after(game, "11") ? 1 : 0;
    return count;
  };
  ReplayWindow plain(game, {});
  ReplayWindow guarded(game, {});
  guarded.exclude(after(game, "33"));
  EXPECT_GT(corner_openings(plain), 0);
  EXPECT_EQ(corner_openings(guarded), 0);
}

}  // namespace qubic::test
