#include "play/levels/levels.h"

#include <cstdlib>
#include <set>

#include "eval/agents/referee.h"
#include "eval/strength/audit.h"
#include "tests/helpers/fallible_player.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

std::unique_ptr<Agent> level(const Game& game, int number) {
  return load_agent(game, fmt::format("level:n={}", number)).create();
}

GameRecord game_between(const Game& game, Agent& first, Agent& second, std::uint64_t seed) {
  return play_game(History(game), {Seat{&first, 2 * seed}, Seat{&second, 2 * seed + 1}});
}

// From the empty board, with each side first in turn.
double score_against(const Game& game, Agent& agent, Agent& opponent, int games) {
  int points = 0;
  for (int seed = 0; seed < games / 2; ++seed) {
    points +=
        static_cast<int>(*game_between(game, agent, opponent, seed).outcome_for(Player::kFirst));
    points +=
        static_cast<int>(*game_between(game, opponent, agent, seed).outcome_for(Player::kSecond));
  }
  return 0.5 + 0.5 * points / games;
}

// The docs' figures are those that the exhaustive tests print.
bool is_exhaustive() { return std::getenv("QUBIC_EXHAUSTIVE") != nullptr; }

}  // namespace

class TopLevelAsO : public ::testing::TestWithParam<int> {};

TEST_P(TopLevelAsO, SeldomLosesQubicToAFalliblePlayer) {
  const Game game("qubic");
  const auto top = level(game, kTopLevel);
  FalliblePlayer person(game, GetParam());
  const int games = is_exhaustive() ? 400 : 25;
  int losses = 0;
  for (int seed = 0; seed < games; ++seed)
    losses +=
        game_between(game, person, *top, seed).outcome_for(Player::kFirst) == Outcome::kWin ? 1 : 0;
  fmt::print("lost {} of {}\n", losses, games);
  EXPECT_LE(losses, is_exhaustive() ? 32 : 4);
}

INSTANTIATE_TEST_SUITE_P(ThreatsAhead, TopLevelAsO, ::testing::Values(0, 2, 4));

TEST(Levels, AnAuditProvesTheShippedTopLevel) {
  const Game game("qubic");
  EXPECT_TRUE(audit(game, load_agent(game, "level:n=8"), {.seed = 7}, {}, 2).proved);
}

TEST(Levels, TheTopLevelKeepsEveryWinAndDrawOfSmallGames) {
  for (const char* name : {"tic-tac-toe", "tic-tac-pro"}) {
    const Game game(name);
    Minimax minimax(game);
    const auto top = level(game, kTopLevel);
    Rng rng(1);
    for (int trial = 0; trial < 60; ++trial) {
      const Position position =
          random_position(game, game.board().cell_count() / 2 - 3 + trial % 4, rng);
      top->new_game(trial);
      const Move move = ask_for_move(*top, History(game, position)).move;
      EXPECT_EQ(-minimax.value(game.play(position, move)), minimax.value(position));
    }
  }
}

TEST(Levels, EachBeatsTheOneBelowButNotAlways) {
  for (const char* name : {"qubic", "connect-four"}) {
    const Game game(name);
    for (int number = 2; number <= (is_exhaustive() ? kTopLevel : kTopLevel - 1); ++number) {
      const double score = score_against(game, *level(game, number), *level(game, number - 1), 400);
      fmt::print("{}: level {} scores {:.3f}\n", name, number, score);
      EXPECT_THAT(score, AllOf(::testing::Ge(0.55), ::testing::Le(0.85))) << name << number;
    }
  }
}

TEST(Levels, AFalliblePlayerScoresLessAtEverySecondLevelOfTicTacPro) {
  const Game game("tic-tac-pro");
  FalliblePlayer person(game, 0, 20);
  std::vector<double> scores;
  for (int number = 1; number <= kTopLevel; ++number) {
    scores.push_back(score_against(game, person, *level(game, number), 400));
    fmt::print("against level {}: {:.3f}\n", number, scores.back());
  }
  for (std::size_t below = 0; below + 2 < scores.size(); ++below)
    EXPECT_LT(scores[below + 2], scores[below]) << "level " << below + 3;
}

TEST(Levels, TheFirstOverlooksSlantedLinesMoreOftenThanStraightOnes) {
  const Game game("qubic");
  const auto child = level(game, 1);
  const auto blocks = [&](const char* moves, const char* block) {
    const History history = read_history(game, moves);
    int count = 0;
    for (int seed = 0; seed < 200; ++seed) {
      child->new_game(seed);
      count += format_move(game, ask_for_move(*child, history).move) == block ? 1 : 0;
    }
    return count;
  };
  const int straight = blocks("111 421 112 342 113", "114");
  const int diagonal = blocks("111 421 122 342 133", "144");
  EXPECT_GT(straight, 160);
  EXPECT_GT(straight, diagonal + 30);
  EXPECT_GT(diagonal, blocks("111 421 222 342 333", "444"));
}

TEST(Levels, VaryTheirGamesBeyondSymmetryAndRepeatThemForASeed) {
  const Game game("qubic");
  FalliblePlayer person(game, 2);
  for (const int number : {1, 7, 8}) {
    const auto agent = level(game, number);
    const auto ending = [&](std::uint64_t seed) {
      const GameRecord played =
          play_game(History(game), {Seat{&person, 1}, Seat{agent.get(), seed}});
      return game.symmetries().canonical(played.history.position()).position;
    };
    EXPECT_EQ(ending(1), ending(1));
    EXPECT_GT((std::set{ending(1), ending(2), ending(3), ending(4)}).size(), 2) << number;
  }
}

TEST(Levels, HaveNumbersAndNames) {
  EXPECT_EQ(level_spec("3"), "level:n=3");
  EXPECT_EQ(level_spec("easy"), "heuristic");
  EXPECT_EQ(level_spec(" Expert"), "level:n=8");
  EXPECT_THAT(refusal([&] { level_spec("9"); }), HasSubstr("8"));
  EXPECT_THAT(refusal([&] { level_spec("hrad"); }), HasSubstr("hard"));
  EXPECT_THAT(refusal([&] { load_agent(Game("qubic"), "level"); }), HasSubstr("n=1 to n=8"));
}

}  // namespace qubic::test
