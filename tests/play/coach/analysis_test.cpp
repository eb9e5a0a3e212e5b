#include "play/coach/analysis.h"

#include "play/coach/proved_openings.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Analysis, GivesEveryProvedMoveItsCertainChances) {
  const Game game("connect-four");
  for (const char* moves : {"4455", "445566"}) {
    const Findings findings =
        analyze(game, load_agent(game, "model:sims=50"), read_history(game, moves).position(),
                {.nodes = 2000, .values_every_move = true});
    int proved = 0;
    for (const MoveReport& report : findings.analysis.moves) {
      ASSERT_TRUE(report.chances.has_value());
      if (!report.proved) continue;
      ++proved;
      EXPECT_EQ(report.chances, Chances::certain(*report.proved));
    }
    EXPECT_GE(proved, 2) << moves;
  }
}

TEST(Analysis, KnowsThatOIsLostAfterAnyFirstMoveOfQubic) {
  const Game game("qubic");
  const Findings findings = analyze(game, load_agent(game, "model:sims=10"),
                                    read_history(game, "343").position(), {.nodes = 0});
  EXPECT_EQ(findings.analysis.result.proved, Outcome::kLoss);
  EXPECT_EQ(findings.analysis.result.chances, Chances::certain(Outcome::kLoss));
  for (const MoveReport& report : findings.analysis.moves) EXPECT_EQ(report.proved, Outcome::kLoss);
}

TEST(ProvedOpenings, ClaimNothingBeyondTheirProofs) {
  const auto value = [](const char* name, const char* moves) {
    const Game game(name);
    return proved_opening(game, read_history(game, moves).position()).value;
  };
  EXPECT_EQ(value("connect-four", "41"), Outcome::kWin);
  EXPECT_EQ(value("connect-four", "3"), std::nullopt);
  EXPECT_EQ(value("connect-four", "14"), std::nullopt);
  EXPECT_EQ(value("qubic", "111 222 333"), std::nullopt);
  EXPECT_EQ(value("grid:4x4x4,misere", "111"), std::nullopt);
}

}  // namespace qubic::test
