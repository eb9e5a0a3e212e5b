#include "play/coach/puzzle_finder.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

PuzzleFinder finder_for(const Game& game) {
  return {game, load_agent(game, default_puzzle_player(standard_agents(), game.rules())), 1};
}

}  // namespace

TEST(Puzzles, OfEveryThemeHaveASolutionThatAFreshSolverConfirms) {
  for (const char* name : {"qubic", "connect-four"}) {
    const Game game(name);
    PuzzleFinder finder = finder_for(game);
    for (int number = 0; number < 9; ++number) {
      const auto theme = static_cast<Theme>(number % 3);
      const Puzzle puzzle = finder.next({theme, static_cast<Difficulty>(number / 3)});
      SCOPED_TRACE(format_position(game, puzzle.position));
      EXPECT_EQ(puzzle.theme, theme);
      EXPECT_GE(puzzle.value, theme == Theme::kDefence ? Outcome::kDraw : Outcome::kWin);
      EXPECT_EQ(Solver(game).value_of(puzzle.position, puzzle.solution[0], {200'000}),
                puzzle.value);
      EXPECT_EQ(ThreatSearch(game).find_win(puzzle.position).has_value(), theme == Theme::kThreats);

      PuzzleAttempt attempt(game, puzzle);
      while (attempt.play(attempt.solution()[0]).result == PuzzleAttempt::Result::kRight) {
      }
      if (theme == Theme::kDefence) continue;
      EXPECT_EQ(attempt.history().outcome_for(puzzle.position.mover()), Outcome::kWin);
    }
  }
}

TEST(Puzzles, AcceptJustTheMovesThatBruteForceFindsRight) {
  for (const char* name : {"tic-tac-toe", "grid:4x3,line=3", "tic-tac-toe:misere"}) {
    const Game game(name);
    Minimax minimax(game);
    PuzzleFinder finder = finder_for(game);
    for (int number = 0; number < 6; ++number) {
      const Puzzle puzzle = finder.next({});
      const Outcome goal = puzzle.theme == Theme::kDefence ? Outcome::kDraw : Outcome::kWin;
      for (const Move move : game.legal_moves(puzzle.position)) {
        PuzzleAttempt attempt(game, puzzle);
        const bool is_right = -minimax.value(game.play(puzzle.position, move)) >= goal;
        EXPECT_EQ(attempt.play(move).result == PuzzleAttempt::Result::kWrong, !is_right);
        EXPECT_EQ(attempt.history().moves().empty(), !is_right);
      }
    }
  }
}

TEST(Puzzles, HaveTheLengthAskedForAndDoNotRepeat) {
  const Game game("qubic");
  PuzzleFinder finder = finder_for(game);
  const Puzzle first = finder.next({.theme = Theme::kThreats, .length = 3});
  EXPECT_EQ(ThreatSearch(game).find_shortest_win(first.position)->threats(), 3);
  EXPECT_NE(finder.next({.theme = Theme::kThreats, .length = 3}).position, first.position);
}

TEST(Puzzles, OfQubicComeEasyInEveryTheme) {
  const Game game("qubic");
  PuzzleFinder finder = finder_for(game);
  for (const Theme theme : {Theme::kThreats, Theme::kDefence, Theme::kQuiet}) {
    int easy = 0;
    for (int tries = 0; tries < 4; ++tries)
      easy += finder.next({theme, Difficulty::kEasy}).difficulty(game) == Difficulty::kEasy ? 1 : 0;
    EXPECT_GE(easy, 2);
  }
}

TEST(Puzzles, ThatAGameCannotHaveAreRefused) {
  const Game game("tic-tac-toe:misere");
  EXPECT_THAT(refusal([&] { finder_for(game).next({Theme::kThreats}); }),
              HasSubstr("only quiet puzzles"));
}

}  // namespace qubic::test
