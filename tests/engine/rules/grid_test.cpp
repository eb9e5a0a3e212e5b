#include <set>

#include "engine/certificate/verify.h"
#include "engine/rules/perft.h"
#include "engine/solver/solver.h"
#include "support/system/parallel.h"
#include "tests/helpers/plain_game.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

std::vector<int> cells_in(Bitboard set) {
  std::vector<int> cells;
  for (const int cell : BitsOf{set}) cells.push_back(cell);
  return cells;
}

void for_random_grids(int count, int most_cells,
                      const std::function<void(const Game&, PlainGame&, Rng&)>& check) {
  Rng rng(most_cells);
  while (count-- > 0) {
    const Game game(random_grid(most_cells, rng));
    SCOPED_TRACE(game.name());
    PlainGame plain(game.rules());
    check(game, plain, rng);
  }
}

}  // namespace

TEST(RandomGrid, HasEveryLineThatFitsAndOnlyTrueSymmetries) {
  for_random_grids(100, kMaxCells, [](const Game& game, PlainGame& plain, Rng& rng) {
    ASSERT_EQ(game.board().lines().size(), plain.lines().size());
    const Position position = random_position(game, rng.below(game.board().cell_count()), rng);
    const Position canonical = game.symmetries().canonical(position).position;
    for (const Symmetry& symmetry : game.symmetries().all()) {
      for (const Bitboard line : game.board().lines())
        ASSERT_TRUE(plain.lines().contains(cells_in(symmetry.apply(line))));
      const Move move = random_move(game.legal_moves(position), rng);
      ASSERT_TRUE(game.is_legal(symmetry.apply(position), symmetry.apply(move)));
      ASSERT_EQ(symmetry.apply(game.play(position, move)),
                game.play(symmetry.apply(position), symmetry.apply(move)));
      ASSERT_EQ(game.symmetries().canonical(symmetry.apply(position)).position, canonical);
    }
  });
}

TEST(RandomGrid, FindsTheLinesThatMarksFillOrNearlyFill) {
  for_random_grids(200, kMaxCells, [](const Game& game, PlainGame&, Rng& rng) {
    const Board& board = game.board();
    const double density = rng.uniform();
    Bitboard marks = 0;
    for (const int cell : BitsOf{board.all_cells()}) {
      if (rng.uniform() < density) marks |= bit(cell);
    }
    Bitboard complete = 0;
    Bitboard completing = 0;
    for (const Bitboard line : board.lines()) {
      const Bitboard missing = line & ~marks;
      if (missing == 0) complete |= line;
      if (count_of(missing) == 1) completing |= missing;
    }
    ASSERT_EQ(cells_in(board.complete_lines(marks)), cells_in(complete));
    ASSERT_EQ(cells_in(board.completing_cells(marks)), cells_in(completing));
  });
}

TEST(RandomGrid, TheLastMoveAloneTellsWhetherTheGameIsOver) {
  for_random_grids(200, kMaxCells, [](const Game& game, PlainGame&, Rng& rng) {
    for (Position position; !game.outcome(position);) {
      const Move move = random_move(game.legal_moves(position), rng);
      position = game.play(position, move);
      ASSERT_EQ(game.outcome_after(move, position), game.outcome(position));
    }
  });
}

TEST(RandomGrid, CountsMovesAsBruteForceDoes) {
  for_random_grids(60, kMaxCells, [](const Game& game, PlainGame& plain, Rng& rng) {
    const Position position = random_position(game, rng.below(game.board().cell_count()), rng);
    const int depth = game.legal_moves(position).size() > 12 ? 2 : 3;
    plain.set(position);
    ASSERT_EQ(perft(game, position, depth), plain.perft(depth));
  });
}

TEST(RandomGrid, ItsNameItsMovesAndItsPositionsReadBack) {
  for_random_grids(100, kMaxCells, [](const Game& game, PlainGame& /*plain*/, Rng& rng) {
    ASSERT_EQ(Rules::parse(game.name()), game.rules());
    History history(game);
    while (!history.is_over()) history.play(random_move(game.legal_moves(history.position()), rng));
    ASSERT_EQ(read_history(game, format_moves(game, history.moves())).moves(), history.moves());
    ASSERT_EQ(read_history(game, format_position(game, history.position())).position(),
              history.position());
  });
}

TEST(RandomGrid, TheSolverAgreesWithBruteForceOnSmallBoardsAndLateInLargeOnes) {
  for (const int most_cells : {8, 20, kMaxCells}) {
    int solved = 0;
    for_random_grids(80, most_cells, [&](const Game& game, PlainGame& plain, Rng& rng) {
      const int cells = game.board().cell_count();
      const int most_empty = game.rules().wild ? 5 : 8;
      const Position position = random_position(game, std::max(cells - most_empty, 0), rng);
      if (cells - position.ply() > most_empty) return;
      plain.set(position);
      ASSERT_EQ(Solver(game).solve(position, {}).value, plain.value())
          << format_position(game, position);
      ++solved;
    });
    EXPECT_GT(solved, 25);
  }
}

TEST(RandomGrid, EveryWinByThreatsHoldsByTheRules) {
  int long_wins = 0;
  for_random_grids(300, kMaxCells, [&](const Game& game, PlainGame& /*plain*/, Rng& rng) {
    ThreatSearch threats(game);
    for (History history(game); !history.is_over();) {
      const Position position = history.position();
      const auto win = threats.find_win(position, 1000);
      ASSERT_TRUE(win || game.winning_moves(position).empty());
      ASSERT_TRUE(!win || forces_win(game, position, win->moves()))
          << format_position(game, position);
      long_wins += win && win->plies() > 3 ? 1 : 0;
      history.play(random_move(game.sensible_moves(position), rng));
    }
  });
  EXPECT_GT(long_wins, 100);
}

TEST(Grid, HasThePublishedCounts) {
  const Game four("connect-four");
  EXPECT_EQ(four.board().lines().size(), 69);
  EXPECT_EQ(Game("grid:5x5x5").board().lines().size(), 109);
  EXPECT_EQ(perft(four, {}, 7, {}, 2, run_on_threads), 823'536);
  EXPECT_EQ(perft(four, {}, 8, {}, 2, run_on_threads), 5'673'234);

  const auto count_positions = [](const char* name) {
    const Game small(name);
    std::vector<Position> ply(1);
    std::size_t positions = 0;
    while (!ply.empty()) {
      positions += ply.size();
      for (const Position& position : std::exchange(ply, {})) {
        for (const Move move : small.outcome(position) ? MoveSet() : small.legal_moves(position))
          ply.push_back(small.play(position, move));
      }
      std::ranges::sort(ply);
      ply.erase(std::unique(ply.begin(), ply.end()), ply.end());
    }
    return positions;
  };
  EXPECT_EQ(count_positions("grid:4x4,gravity"), 161'029);
  if (std::getenv("QUBIC_EXHAUSTIVE") != nullptr) {
    EXPECT_EQ(count_positions("grid:5x4,gravity"), 3'945'711);
  }
}

TEST(Grid, LargeWrappedAndFourDimensionalOnesHaveTheKnownLines) {
  for (const auto& [name, lines] :
       std::map<std::string, std::size_t>{{"gomoku", 572},
                                          {"grid:15x15,line=5,wrap", 900},
                                          {"grid:16x16,line=5", 672},
                                          {"grid:5x5x5,line=4", 302},
                                          {"grid:3x3x3x3", 272},
                                          {"grid:4x4x4x4", 520},
                                          {"grid:3x3,wrap", 12},
                                          {"grid:4x4x4,wrap", 208},
                                          {"grid:7x6,line=4,wrap", 168}})
    EXPECT_EQ(Game(name).board().lines().size(), lines) << name;
}

TEST(Grid, SmallWrappedAndFourDimensionalOnesCountAndSolveAsBruteForceDoes) {
  for (const char* name : {"grid:3x3,wrap", "grid:3x3,wrap,misere", "grid:3x3,wrap,gravity",
                           "grid:4x3,line=4,wrap,gravity", "grid:5x2,line=4,wrap",
                           "grid:3x2,line=3,wrap,wild", "grid:2x2x2x2", "grid:2x2x2x2,misere",
                           "grid:3x1x2x2,line=3,gravity", "grid:1x2x2x2,line=2,wild,misere"}) {
    const Game game(name);
    PlainGame plain(game.rules());
    for (int depth = 1; depth <= 4; ++depth)
      EXPECT_EQ(perft(game, {}, depth), plain.perft(depth)) << name;
    EXPECT_EQ(Solver(game).solve({}, {}).value, plain.value()) << name;
  }
}

TEST(Gomoku, SixInARowWinToo) {
  const Game game("gomoku");
  EXPECT_EQ(game.outcome(after(game, "a8 a1 b8 b1 c8 c1 e8 e1 f8 g1 d8")), Outcome::kLoss);
}

TEST(Grid, OfOver128CellsPrintsLetters) {
  for (const auto& [name, typed, printed] :
       std::vector<std::array<std::string, 3>>{{"gomoku", "8-8 o15a1", "h8 o15 a1"},
                                               {"grid:16x16,line=5,wild", "p16o a1x", "p16o a1x"},
                                               {"grid:16x9,line=5,gravity", "4 d2 16", "d d p"},
                                               {"grid:30x5", "b3", "3-2"},
                                               {"grid:4x4x4x4", "1,2,3,4", "1234"}}) {
    const Game game(name);
    EXPECT_EQ(format_moves(game, read_history(game, typed).moves()), printed);
  }
}

TEST(Grid, HasThePublishedValuesUpTo24Cells) {
  const auto value = [](const char* name) { return Solver(Game(name)).solve({}, {}).value; };
  for (const char* name : {"grid:4x4,gravity", "grid:5x4,gravity", "grid:4x5,gravity",
                           "grid:4x6,gravity", "grid:4x4", "grid:5x4", "grid:6x4"})
    EXPECT_EQ(value(name), Outcome::kDraw) << name;
  EXPECT_EQ(value("grid:6x4,gravity"), Outcome::kLoss);
}

TEST(Grid, HasTheSymmetriesOfItsBox) {
  for (const auto& [name, count] :
       std::map<std::string, std::size_t>{{"connect-four", 2},
                                          {"grid:7x6", 4},
                                          {"grid:11x11", 8},
                                          {"grid:9x9,line=5", 8},
                                          {"grid:5x5x5", 192},
                                          {"grid:4x4x7", 16},
                                          {"grid:4x4x4x4", 384},
                                          {"grid:3x3,wrap", 72},
                                          {"grid:7x6,line=4,gravity,wrap", 14},
                                          {"grid:3x4x5", 8},
                                          {"grid:5x5x5,gravity", 8}})
    EXPECT_EQ(Game(name).symmetries().all().size(), count) << name;
}

TEST(Grid, WithANamedGamesRulesIsThatGame) {
  for (const auto& [spelt, name] :
       std::map<std::string, std::string>{{"grid:4x4x4", "qubic"},
                                          {"Grid:7X6,gravity,line=4", "connect-four"},
                                          {"grid:3x3x1", "tic-tac-toe"},
                                          {"grid:15x15,line=5", "gomoku"},
                                          {"grid:4x4x1x4", "qubic"},
                                          {"tic-tac-toe:wrap", "grid:3x3,wrap"},
                                          {"tic-tac-toe,wild", "tic-tac-toe:wild"},
                                          {"grid:4x4,misere", "tic-tac-toe:size=4,misere"},
                                          {"grid:4x4x4,line=4,misere", "grid:4x4x4,misere"}})
    EXPECT_EQ(Rules::parse(spelt).name(), name);
}

TEST(Grid, WithNoLineOrPastALimitIsRefusedWithTheReason) {
  for (const auto& [name, reason] : std::map<std::string, std::string>{
           {"grid:3x3,line=4", "no line of 4 fits"},
           {"grid:17x16", "272 cells, over the limit of 256"},
           {"grid:256x256x256x256", "4294967296 cells"},
           {"grid:6x6x6,line=3", "1264 lines of 3, over the limit of 1024"},
           {"renju", "Renju, with its forbidden moves, is not supported"},
           {"gomoku:exact", "exact five"},
           {"grid:20x20,line=5", "a 20x20 board has 400 cells"},
           {"grid:5x1", "give line=K"},
           {"grid:7", "COLUMNSxROWS"},
           {"qubic:misere", "add them to grid:4x4x4"}})
    EXPECT_THAT(refusal([&] { Rules::parse(name); }), HasSubstr(reason));
}

TEST(Grid, ALongSideJoinsCoordinatesWithAHyphen) {
  const Game game("grid:11x10,line=6");
  EXPECT_EQ(format_moves(game, read_history(game, "10-3 (2, 11) 1,1").moves()), "10-3 2-11 1-1");
}

}  // namespace qubic::test
