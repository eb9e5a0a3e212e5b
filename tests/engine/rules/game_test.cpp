#include <set>

#include "engine/rules/perft.h"
#include "support/system/parallel.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Board, HasThePublishedNumberOfLines) {
  for (const auto& [name, lines] :
       std::map<std::string, std::size_t>{{"qubic", 76},
                                          {"cube3", 49},
                                          {"tic-tac-pro", 49},
                                          {"score-four", 76},
                                          {"tic-tac-toe", 8},
                                          {"tic-tac-toe:size=4,line=3", 24},
                                          {"tic-tac-toe:size=5,line=4", 28}}) {
    EXPECT_EQ(Game(name).board().lines().size(), lines) << name;
  }
}

TEST(Board, QubicHasSixteenCellsOnSevenLinesAndTheRestOnFour) {
  const Game game("qubic");
  std::map<std::size_t, int> cells;
  for (int cell = 0; cell < 64; ++cell) ++cells[game.board().lines_through(cell).size()];
  EXPECT_EQ(cells, (std::map<std::size_t, int>{{4, 48}, {7, 16}}));
}

TEST(Game, FourCellsWinForEitherMarkExactlyWhenTheyAreInLine) {
  const Game game("qubic");
  const auto in_line = [&](const std::array<int, 4>& cells) {
    for (int axis = 1; axis < 4; ++axis) {
      const auto at = [&](int i) { return game.board().coordinates(cells[i])[axis]; };
      if (at(1) - at(0) != at(2) - at(1) || at(2) - at(1) != at(3) - at(2)) return false;
    }
    return true;
  };
  int lines = 0;
  for (int a = 0; a < 64; ++a) {
    for (int b = 0; b < a; ++b) {
      for (int c = 0; c < b; ++c) {
        for (int d = 0; d < c; ++d) {
          const Bitboard cells = bit(a) | bit(b) | bit(c) | bit(d);
          const bool expected = in_line({a, b, c, d});
          lines += expected ? 1 : 0;
          ASSERT_EQ(game.outcome({{cells, 0}}).has_value(), expected);
          ASSERT_EQ(game.outcome({{0, cells}}).has_value(), expected);
        }
      }
    }
  }
  EXPECT_EQ(lines, 76);
}

TEST(Game, TicTacToeHasThePublishedPositionsAndGames) {
  const Game game("tic-tac-toe");
  std::set<Position> positions;
  std::set<Position> canonical;
  std::map<Outcome, int> games;
  History history(game);
  const std::function<void()> walk = [&] {
    if (positions.insert(history.position()).second)
      canonical.insert(game.symmetries().canonical(history.position()).position);
    if (const auto outcome = history.outcome_for(Player::kFirst)) {
      ++games[*outcome];
      return;
    }
    for (const Move move : game.legal_moves(history.position())) {
      history.play(move);
      walk();
      history.undo();
    }
  };
  walk();
  EXPECT_EQ(positions.size(), 5478);
  EXPECT_EQ(canonical.size(), 765);
  EXPECT_EQ(games, (std::map<Outcome, int>{
                       {Outcome::kWin, 131184}, {Outcome::kLoss, 77904}, {Outcome::kDraw, 46080}}));
}

TEST(Game, ViableMovesAreThoseThatSurviveTheNextReply) {
  Rng rng(1);
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    for (int trial = 0; trial < 50; ++trial) {
      const Position position = random_position(game, rng.below(game.board().cell_count()), rng);
      if (!game.winning_moves(position).empty()) continue;
      for (const Move move : game.legal_moves(position)) {
        const Position next = game.play(position, move);
        const bool loses = game.outcome(next) == Outcome::kWin || !game.winning_moves(next).empty();
        ASSERT_EQ(game.viable_moves(position).contains(move), !loses) << name;
      }
    }
  }
}

struct PerftCase {
  const char* game;
  int depth;
  std::uint64_t nodes;
};

TEST(Perft, MatchesTheReferenceCounts) {
  for (const auto& [name, depth, nodes] :
       std::vector<PerftCase>{{"qubic", 4, 15'249'024},
                              {"qubic", 5, 914'941'440},
                              {"cube3", 5, 9'687'600},
                              {"cube3", 6, 209'556'864},
                              {"tic-tac-pro", 7, 4'183'744},
                              {"tic-tac-pro", 8, 32'185'664},
                              {"score-four", 6, 16'775'760},
                              {"score-four", 7, 268'358'160},
                              {"tic-tac-toe", 7, 148'176},
                              {"tic-tac-toe", 8, 200'448},
                              {"tic-tac-toe", 9, 127'872},
                              {"tic-tac-toe:wild", 7, 13'651'200},
                              {"tic-tac-toe:wild", 9, 34'997'760},
                              {"tic-tac-toe:gravity", 7, 890},
                              {"tic-tac-toe:gravity", 9, 622},
                              {"tic-tac-toe:size=4,line=3", 6, 5'518'656},
                              {"tic-tac-toe:size=5,line=4", 4, 303'600}}) {
    EXPECT_EQ(perft(Game(name), {}, depth, {}, 2, run_on_threads), nodes)
        << name << " at depth " << depth;
  }
}

TEST(Symmetry, GroupsHaveTheirKnownSizes) {
  for (const auto& [name, size] : std::map<std::string, std::size_t>{{"qubic", 192},
                                                                     {"cube3", 48},
                                                                     {"score-four", 8},
                                                                     {"tic-tac-pro", 8},
                                                                     {"tic-tac-toe", 8},
                                                                     {"tic-tac-toe:gravity", 2}}) {
    EXPECT_EQ(Game(name).symmetries().all().size(), size) << name;
  }
}

TEST(Symmetry, QubicHasThePublishedDistinctOpenings) {
  const Game game("qubic");
  std::set<Position> positions{Position()};
  for (const std::size_t expected : {2, 35, 757, 20'851}) {
    std::set<Position> next;
    for (const Position& position : positions) {
      for (const Move move :
           game.symmetries().distinct_moves(position, game.legal_moves(position))) {
        next.insert(game.symmetries().canonical(game.play(position, move)).position);
      }
    }
    positions = next;
    EXPECT_EQ(positions.size(), expected);
  }
}

}  // namespace qubic::test
