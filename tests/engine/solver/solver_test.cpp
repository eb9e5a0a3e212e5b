#include "engine/solver/solver.h"

#include <cstdlib>

#include "eval/positions/position_file.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// A sample, or with QUBIC_EXHAUSTIVE set, every row.
void expect_listed_moves_win(const Path& file, std::size_t one_in) {
  const Game game("qubic");
  const std::vector<TestPosition> tests = read_positions(game, file);
  const std::size_t step = std::getenv("QUBIC_EXHAUSTIVE") != nullptr ? 1 : one_in;
  Solver solver(game, {.guide = shipped_guide(game)});
  for (std::size_t row = step - 1; row < tests.size(); row += step) {
    const auto& [position, winning, value] = tests[row];
    ASSERT_FALSE(winning.empty());
    for (const Move move : winning) {
      EXPECT_EQ(solver.value_of(position, move, Budget{20'000'000}, position.mover()),
                Outcome::kWin)
          << "row " << row + 1;
    }
  }
}

// The legal moves by name under "win", "draw" and "loss".
std::map<std::string, std::string> first_moves(const Game& game) {
  const auto values = Solver(game).move_values({}, {});
  std::map<std::string, std::string> names;
  for (const Move move : game.legal_moves({}))
    names[format_value(values[move])] += format_move(game, move) + " ";
  return names;
}

}  // namespace

TEST(Solver, ReproducesTheKnownValuesOfSmallGames) {
  struct Fact {
    const char* game;
    const char* value;
    const char* best_moves;  // Empty for all.
  };
  for (const auto& [name, value, best_moves] :
       std::vector<Fact>{{"tic-tac-toe", "draw", ""},
                         {"tic-tac-toe:misere", "draw", "22 "},
                         {"tic-tac-toe:wild", "win", "22x 22o "},
                         {"tic-tac-toe:wild,misere", "draw", "22x 22o "},
                         {"tic-tac-toe:gravity", "draw", ""},
                         {"tic-tac-toe:gravity,misere", "win", ""},
                         {"tic-tac-toe:size=4", "draw", ""},
                         {"tic-tac-toe:size=4,line=3", "win", ""},
                         {"tic-tac-toe:size=4,gravity,misere", "loss", ""},
                         {"tic-tac-pro", "win", "1 3 5 7 9 "}}) {
    SCOPED_TRACE(name);
    const Game game(name);
    EXPECT_EQ(format_value(Solver(game).solve({}, {}).value), value);
    auto moves = first_moves(game);
    if (*best_moves == '\0') {
      EXPECT_EQ(moves.size(), 1);
      EXPECT_TRUE(moves.contains(value));
    } else {
      EXPECT_EQ(moves[value], best_moves);
    }
  }
  EXPECT_EQ(first_moves(Game("tic-tac-pro"))["loss"], "2 4 6 8 ");
  EXPECT_THAT(first_moves(Game("cube3"))["win"], HasSubstr("222"));
}

TEST(Solver, AgreesWithMinimaxOnLatePositionsOfEveryGame) {
  Rng rng(1);
  std::map<Outcome, int> seen;
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    const int empty_cells = game.rules().wild ? 6 : 9;
    for (int checked = 0, attempt = 0; checked < 10; ++attempt) {
      // In some games a line cannot be avoided for that long.
      const int plies = game.board().cell_count() - 1 - rng.below(empty_cells) - attempt / 200;
      const Position position = random_position(game, plies, rng);
      if (position.ply() < plies) continue;
      ++checked;
      SCOPED_TRACE(name + " " + format_position(game, position));
      Minimax minimax(game);
      const Solution solution = Solver(game).solve(position, {});
      ASSERT_EQ(solution.value, minimax.value(position));
      ++seen[*solution.value];
      if (solution.value == Outcome::kLoss) continue;
      EXPECT_EQ(-minimax.value(game.play(position, *solution.move)), solution.value);
    }
  }
  for (const Outcome outcome : {Outcome::kWin, Outcome::kDraw, Outcome::kLoss})
    EXPECT_GT(seen[outcome], 20);
}

TEST(Solver, AnswersUnknownAtItsLimit) {
  const Game game("qubic");
  Solver solver(game);
  EXPECT_EQ(solver.solve({}, Budget{500}).value, std::nullopt);
  EXPECT_EQ(solver.nodes(), 500);
}

TEST(Solver, StaysRightWhenItsTableIsFull) {
  const Game game("tic-tac-toe:size=4,gravity,misere");
  Solver solver(game, {.table_bytes = 0});
  EXPECT_EQ(solver.solve({}, {}).value, Outcome::kLoss);
  EXPECT_GT(solver.nodes(), 1024);
}

TEST(Solver, ConfirmsTheHardWins) {
  expect_listed_moves_win(source_file("tests/data/hard-wins.tsv"), 40);
}

TEST(Solver, ConfirmsPatashniksMoves) {
  const Path file = source_file("../shared/data/patashnik.tsv");
  if (!std::filesystem::exists(file))
    GTEST_SKIP() << "Patashnik's moves are not distributed with qubic";
  expect_listed_moves_win(file, 60);
}

}  // namespace qubic::test
