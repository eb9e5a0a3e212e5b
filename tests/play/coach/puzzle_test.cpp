#include "play/coach/puzzle_attempt.h"
#include "play/coach/puzzle_finder.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

PuzzleFinder finder_for(const Game& game) {
  return {game, load_agent(game, kPuzzlePlayer), {.guide = shipped_guide(game)}, 1};
}

// By the rules alone: whether the move starts a win in at most this many threats.
bool wins_by_threats(const Game& game, const Position& position, Move move, int threats) {
  if (game.winning_moves(position).contains(move)) return true;
  const Position next = game.play(position, move);
  if (threats == 0 || game.outcome(next) || !game.winning_moves(next).empty()) return false;
  const MoveSet blocks = game.blocking_moves(next);
  for (const Move block : blocks) {
    const Position blocked = game.play(next, block);
    if (game.outcome(blocked)) return false;
    bool goes_on = false;
    for (const Move again : game.legal_moves(blocked))
      goes_on = goes_on || wins_by_threats(game, blocked, again, threats - 1);
    if (!goes_on) return false;
  }
  return !blocks.empty();
}

// `value` gives a move's value for the side that makes it.
void expect_first_moves_judged_by_the_task(const Game& game, const Puzzle& puzzle,
                                           const std::function<Outcome(Move)>& value) {
  for (const Move move : game.legal_moves(puzzle.position)) {
    SCOPED_TRACE(format_position(game, puzzle.position) + ", " + format_move(game, move));
    const bool is_right =
        puzzle.theme == Theme::kThreats
            ? wins_by_threats(game, puzzle.position, move, puzzle.length)
        : puzzle.theme == Theme::kDefence
            ? value(move) != Outcome::kLoss
            : !forces_a_reply(game, puzzle.position, move) && value(move) == Outcome::kWin;
    PuzzleAttempt attempt(game, puzzle);
    EXPECT_EQ(puzzle.right_moves.contains(move), is_right);
    EXPECT_EQ(attempt.play(move).result == PuzzleAttempt::Result::kWrong, !is_right);
    EXPECT_EQ(attempt.history().moves().empty(), !is_right);
  }
}

}  // namespace

TEST(Puzzles, OfEveryThemeHaveASolutionThatAFreshSolverConfirms) {
  for (const char* name : {"qubic", "connect-four"}) {
    const Game game(name);
    PuzzleFinder finder = finder_for(game);
    for (int number = 0; number < 6; ++number) {
      const auto theme = static_cast<Theme>(number % 3);
      const Puzzle puzzle = finder.next({theme});
      SCOPED_TRACE(format_position(game, puzzle.position));
      EXPECT_EQ(puzzle.theme, theme);
      EXPECT_GE(puzzle.value, theme == Theme::kDefence ? Outcome::kDraw : Outcome::kWin);
      EXPECT_EQ(Solver(game, {.guide = shipped_guide(game)})
                    .value_of(puzzle.position, puzzle.solution[0], {200'000}),
                puzzle.value);
      EXPECT_EQ(ThreatSearch(game).find_win(puzzle.position).has_value(), theme == Theme::kThreats);

      PuzzleAttempt attempt(game, puzzle);
      PuzzleAttempt::Result result = PuzzleAttempt::Result::kRight;
      while (result == PuzzleAttempt::Result::kRight)
        result = attempt.play(attempt.solution()[0]).result;
      EXPECT_EQ(result, PuzzleAttempt::Result::kSolved);
      if (theme != Theme::kThreats) continue;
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
      expect_first_moves_judged_by_the_task(game, puzzle, [&](Move move) {
        return -minimax.value(game.play(puzzle.position, move));
      });
    }
  }
}

TEST(Puzzles, OfThreatsTurnDownAMoveThatKeepsASlowerWin) {
  const Game game("connect-four");
  PuzzleFinder finder = finder_for(game);
  int slower_wins = 0;
  for (int number = 0; number < 6; ++number) {
    const Puzzle puzzle = finder.next({.theme = Theme::kThreats, .length = 3});
    expect_first_moves_judged_by_the_task(game, puzzle, {});
    for (const Move move : game.legal_moves(puzzle.position)) {
      if (!puzzle.right_moves.contains(move) &&
          Solver(game).value_of(puzzle.position, move, {2000}) == Outcome::kWin)
        ++slower_wins;
    }
  }
  EXPECT_GT(slower_wins, 0);
}

TEST(Puzzles, AtAnotherDifficultyThanWasAskedForSaySo) {
  const Game game("tic-tac-toe");
  const PuzzleWish wish{Theme::kThreats, Difficulty::kHard};
  const Puzzle puzzle = finder_for(game).next(wish);
  EXPECT_THAT(wish.misfit_text(game, puzzle), HasSubstr("No hard puzzle turned up"));
  EXPECT_EQ(PuzzleWish{Theme::kThreats}.misfit_text(game, puzzle), "");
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
    EXPECT_EQ(finder.next({theme, Difficulty::kEasy}).difficulty(game), Difficulty::kEasy);
  }
}

TEST(Puzzles, AskForAQuietMoveOnlyWhereAMoveCanForceAReply) {
  const Puzzle puzzle{.theme = Theme::kQuiet};
  EXPECT_THAT(puzzle.task(Game("tic-tac-toe")), HasSubstr("Start quietly"));
  EXPECT_EQ(puzzle.task(Game("tic-tac-toe:misere")), "X to move and win.");
}

TEST(Puzzles, ThatAGameCannotHaveAreRefused) {
  const Game game("tic-tac-toe:misere");
  EXPECT_THAT(refusal([&] { finder_for(game).next({Theme::kThreats}); }),
              HasSubstr("only quiet puzzles"));
}

}  // namespace qubic::test
