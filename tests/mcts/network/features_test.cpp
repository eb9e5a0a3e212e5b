#include "mcts/network/features.h"

#include <map>

#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

using KindsAndCells = std::map<int, std::pair<int, Bitboard>>;  // By line.

KindsAndCells lines_one_by_one(const Game& game, const Position& position) {
  const Vocabulary vocabulary(game.rules(), true);
  const Player viewer = game.rules().wild ? Player::kFirst : position.mover();
  KindsAndCells lines;
  for (int index = 0; index < std::ssize(game.board().lines()); ++index) {
    const Bitboard line = game.board().lines()[index];
    const int own = count_of(line & position.of(viewer));
    const int opposing = count_of(line & position.of(other(viewer)));
    if (own * opposing > 0 || (game.rules().has_open_board() && own + opposing == 0)) continue;
    const LineOwner marked_by = own > 0 ? LineOwner::kOwn : LineOwner::kOpposing;
    lines[index] = {
        vocabulary.line_kind(own + opposing > 0 ? marked_by : LineOwner::kNobody, own + opposing),
        line & game.board().near_marks(position.occupied())};
  }
  return lines;
}

}  // namespace

TEST(Features, ListEveryLiveLineWithItsKindAndItsCells) {
  Rng rng(2);
  for (int turn = 0; turn < 60; ++turn) {
    const Game game(turn % 10 == 0 ? Rules::parse("gomoku") : random_grid(kMaxCells, rng));
    const Position position =
        random_position(game, rng.below(game.board().cell_count() / 3 + 1), rng);
    Features features(game, {});
    features.describe(position);
    KindsAndCells listed;
    for (const Features::LineRun& run : features.line_runs()) {
      features.for_each_line(run, [&](std::size_t rank, auto members) {
        Bitboard cells = 0;
        for (const Features::Member member : members)
          cells |= bit(features.cells()[member.offset].index);
        listed[features.lines()[rank]] = {run.kind, cells};
      });
    }
    ASSERT_EQ(listed, lines_one_by_one(game, position)) << game.name();
    for (const auto [cell, kind] : features.cells())
      ASSERT_LT(kind, Vocabulary(game.rules(), true).cell_kinds()) << game.name();
  }
}

TEST(Features, OnAnOpenBoardListOnlyTheCellsNearMarks) {
  const Game game("gomoku");
  Features features(game, {});
  EXPECT_EQ(features.describe({}).cells().size(), 225);
  EXPECT_EQ(features.describe(after(game, "h8")).cells().size(), 24);
  EXPECT_EQ(features.describe(after(game, "h8 a1")).cells().size(), 24 + 8);
}

}  // namespace qubic::test
