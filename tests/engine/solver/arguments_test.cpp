#include "engine/solver/follow_up.h"
#include "engine/solver/gravity_search.h"
#include "engine/solver/pairing.h"
#include "support/core/bytes.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// Calls `check` with random positions that have few empty cells and no win in one.
template <typename Check>
void for_each_ending(const Game& game, int count, int most_empty_cells, Check check) {
  Rng rng(1);
  while (count > 0) {
    History history(game);
    const int plies = game.board().cell_count() - 2 - rng.below(most_empty_cells - 1);
    for (MoveSet moves = game.legal_moves({}); !moves.empty() && history.position().ply() < plies;
         moves = game.legal_moves(history.position()) - game.completing_moves(history.position()))
      history.play(random_move(moves, rng));
    const Position position = history.position();
    if (position.ply() < plies || !game.winning_moves(position).empty()) continue;
    SCOPED_TRACE(game.name() + " " + format_position(game, position));
    check(position);
    --count;
  }
}

}  // namespace

TEST(FollowUp, NeverDeniesTheMoverWhatMinimaxGives) {
  std::map<std::pair<int, Outcome>, int> claims;  // By the parity of the empty cells.
  for (const char* name :
       {"connect-four", "grid:5x5,line=4,gravity", "grid:3x3x4,line=4,gravity"}) {
    const Game game(name);
    Minimax minimax(game);
    game.board().with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
      const FollowUp follow_up(game.board(), geometry);
      for_each_ending(game, 500, 11, [&](const Position& position) {
        const auto follower = static_cast<Cells>(position.of(other(position.mover())));
        const Outcome ceiling = follow_up.ceiling(static_cast<Cells>(position.of(position.mover())),
                                                  follower, geometry.completing_cells(follower));
        ++claims[{(game.board().cell_count() - position.ply()) % 2, ceiling}];
        if (ceiling == Outcome::kWin) return;
        EXPECT_LE(minimax.value(position), ceiling);
      });
    });
  }
  for (const auto& claim : {std::pair{0, Outcome::kDraw}, {0, Outcome::kLoss}, {1, Outcome::kLoss}})
    EXPECT_GT(claims[claim], 10);
}

TEST(GravitySearch, AgreesWithMinimaxOnNarrowAndWideBoardsAndInAFullTable) {
  for (const char* name : {"connect-four", "grid:4x4x3,line=4,gravity", "grid:10x7,line=6,gravity",
                           "grid:9x8,line=5,gravity"}) {
    const Game game(name);
    Minimax minimax(game);
    const auto search = GravitySearch::make(game, 0);
    for_each_ending(game, 25, 10, [&](const Position& position) {
      for (const Outcome goal : {Outcome::kWin, Outcome::kDraw}) {
        const GravitySearch::Answer answer = search->search(position, goal, 1'000'000);
        ASSERT_EQ(answer.reaches_goal, minimax.value(position) >= goal);
        if (!*answer.reaches_goal) continue;
        EXPECT_GE(-minimax.value(game.play(position, answer.move)), goal);
      }
    });
  }
}

TEST(GravitySearch, KeepsNothingFalseFromASearchThatRanOut) {
  const Game game("grid:6x4,gravity");
  const auto search = GravitySearch::make(game, 8 * kMegabyte);
  search->make_room_for(1'000'000);
  int attempts = 1;
  while (!search->search({}, Outcome::kDraw, 100L * attempts).reaches_goal) ++attempts;
  EXPECT_GT(attempts, 5);
  EXPECT_EQ(search->search({}, Outcome::kDraw, 1'000'000).reaches_goal, false);
}

TEST(Pairing, IsFoundOnlyWhereTheAttackerCannotWin) {
  int pairings = 0;
  for (const char* name : {"grid:4x4", "grid:6x3,line=4", "grid:5x4", "tic-tac-toe"}) {
    const Game game(name);
    Minimax minimax(game);
    for_each_ending(game, 100, 9, [&](const Position& position) {
      if (!can_be_stopped_by_pairing(game, position, position.mover())) return;
      ++pairings;
      EXPECT_NE(minimax.value(position), Outcome::kWin);
    });
  }
  EXPECT_GT(pairings, 100);
}

TEST(Pairing, DrawsFiveByFiveButNotFourByFour) {
  EXPECT_TRUE(can_be_stopped_by_pairing(Game("grid:5x5"), {}, Player::kFirst));
  EXPECT_FALSE(can_be_stopped_by_pairing(Game("grid:4x4"), {}, Player::kFirst));
}

TEST(Mirroring, IsFoundOnlyWhereTheMoverCannotWinAtMisere) {
  std::map<bool, int> seen;
  for (const char* name : {"grid:4x3,line=3,misere", "grid:4x3,line=3,gravity,misere",
                           "grid:3x2,line=2,misere", "tic-tac-toe:misere"}) {
    const Game game(name);
    Minimax minimax(game);
    for_each_ending(game, 300, game.board().cell_count(), [&](const Position& position) {
      const bool is_mirrored = can_be_mirrored(game, position);
      ++seen[is_mirrored];
      if (!is_mirrored) return;
      EXPECT_NE(minimax.value(position), Outcome::kWin);
    });
  }
  EXPECT_GT(std::min(seen[true], seen[false]), 30);
}

}  // namespace qubic::test
