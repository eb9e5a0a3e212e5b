#include "support/present/columns.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

class AnyGrid : public ::testing::TestWithParam<const char*> {};

TEST_P(AnyGrid, EveryAgentPlaysAndTheConsoleFitsEightyColumns) {
  const Words game{"--game", GetParam()};
  Words match = Words{"tournament", "--games", "1", "--gauntlet", "--json"} + game;
  for (const char* spec : {"random", "heuristic", "threat", "rollout:sims=3", "solver:nodes=3"})
    match = match + Words{"--agent", spec};
  for (const Json results = run_qubic(match).json(); const Json& agent : results["agents"])
    EXPECT_EQ(agent["forfeits"], 0);

  const std::string screens =
      run_qubic(Words{"play", "--as", "o", "--level", "easy", "--quiet"} + game).out;
  EXPECT_THAT(screens, ::testing::ContainsRegex("\\[[XO]\\]"));
  for (const std::string_view line : words(screens, "\n"))
    EXPECT_LE(display_width(line), 80) << screens;
}

INSTANTIATE_TEST_SUITE_P(Shapes, AnyGrid,
                         ::testing::Values("connect-four", "grid:5x5x5", "grid:11x11,line=6,wild",
                                           "grid:64x2,line=7,misere", "grid:2x3x21,line=4,gravity",
                                           "grid:20x2x3,line=9,gravity", "gomoku", "grid:4x4x4x4",
                                           "grid:3x3x3x3,gravity", "grid:16x16,line=5,gravity",
                                           "grid:16x16,line=6,wild", "grid:7x6,line=4,wrap"));

TEST(Gomoku, AWinByOpenThreesIsProvedAndCertified) {
  const Scratch scratch;
  const Words position{"--game", "gomoku", "--position", "h8 a1 i8 o1 j9 a15 j10 o15"};
  EXPECT_THAT(run_qubic(Words{"analyze", "--nodes", "0"} + position).out,
              AllOf(HasSubstr("a proved win"), Not(HasSubstr("Forced sequence"))));
  run_qubic(Words{"solve", "--certificate", scratch / "proof"} + position);
  EXPECT_EQ(run_qubic({"verify", scratch / "proof"}).status, 0);
}

TEST(Gomoku, AReviewNamesTheSides) {
  EXPECT_THAT(run_qubic({"review", "--game", "gomoku", "--seconds", "0", "--nodes", "500",
                         "--position", "h8 a1 h9 a3 h10 a5 h11 a7 h12"})
                  .out,
              AllOf(HasSubstr("X wins |"), HasSubstr("White ")));
}

TEST(TinyGrid, HasNoHardPositionsAndSaysSo) {
  for (const char* game : {"grid:2x2", "grid:2x1,line=2", "grid:2x1,line=2,gravity"})
    EXPECT_THAT(run_qubic({"positions", "--game", game, "--count", "1"}).err,
                HasSubstr("too easy"));
}

TEST(ConnectFour, TheEasyLevelOpensInTheCentre) {
  EXPECT_THAT(run_qubic({"play", "--game", "connect-four", "--level", "easy", "--as", "o"}).out,
              HasSubstr("plays 4."));
}

}  // namespace qubic::test
