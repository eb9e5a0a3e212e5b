#include "eval/report/sgf.h"

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Sgf, HoldsTheSetupTheMovesAndTheResultAndNamesStayText) {
  const Game game("grid:7x5,line=5");
  GameRecord record{History(game, after(game, "b1"))};
  record.players = {{{"", "a]b\\"}, {"", "two"}}};
  record.add(parse_move(game, record.history.position(), "g5"), {});
  record.forfeit = {Player::kFirst, "lost on time"};
  EXPECT_THAT(sgf_of_game(record, 3),
              ::testing::EndsWith(
                  "SZ[7:5]RU[grid:7x5]GN[Game 3]PB[a\\]b\\\\]PW[two]RE[W+T]AB[ba]PL[W];W[ge])\n"));
}

TEST(Sgf, ATournamentIsExportedWholeAndOverNoOtherFile) {
  const Scratch scratch;
  const auto play_and_export = [&](const char* game, const std::string& file) {
    run_qubic({"tournament", "--game", game, "--games", "4", "--openings", "random:2", "--agent",
               "random", "--agent", "heuristic", "--out", scratch / game});
    return run_qubic({"report", scratch / game, "--sgf", file});
  };
  for (int again = 0; again < 2; ++again)
    EXPECT_EQ(play_and_export("gomoku", scratch / "games.sgf").status, 0);
  const std::string text = contents(scratch / "games.sgf");
  EXPECT_THAT(words(text, "\n"),
              AllOf(::testing::SizeIs(4), ::testing::Each(HasSubstr("SZ[15]RU[gomoku]"))));
  expect_bad_input(play_and_export("gomoku", scratch.write("mine.sgf", "(;FF[4])")), "mine.sgf");
  expect_bad_input(play_and_export("cube3", scratch / "cube.sgf"), "flat boards");
}

}  // namespace qubic::test
