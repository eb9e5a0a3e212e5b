#include "train/report/verdict.h"

#include <fmt/ranges.h>

#include "tests/helpers/trainings.h"
#include "train/report/run_report.h"

namespace qubic::test {

class Verdict : public ::testing::Test {
 protected:
  std::string text() const { return fmt::to_string(fmt::join(verdict_on(run), " ")); }

  std::string after(const OutcomeCounts& games, const PairCounts& pairs) {
    run.strength.matches = {{20, 0, {90, 0, 10}, {0, 0, 10, 0, 40}}, {40, 20, games, pairs}};
    return text();
  }

  ReportedRun run{.name = "mine",
                  .config = {.game = "qubic"},
                  .rows = {{.iteration = 40, .seconds = 200}},
                  .model = Model::untrained(Rules(), {8, 1}, 1)};

  void SetUp() override { run.model.iteration = 40; }
};

TEST_F(Verdict, SaysWhatTheGamesShowOfTheTrend) {
  EXPECT_THAT(
      after({140, 0, 60}, {10, 0, 40, 0, 50}),
      AllOf(
          HasSubstr("gained 5"),
          HasSubstr("still improving: iteration 40 scored 70% against iteration 20 in 200 games")));
  EXPECT_THAT(after({60, 0, 140}, {50, 0, 40, 0, 10}), HasSubstr("got weaker"));
  EXPECT_THAT(after({1000, 0, 1000}, {250, 0, 500, 0, 250}), HasSubstr("levelled off"));
  EXPECT_THAT(after({3, 0, 3}, {1, 0, 1, 0, 1}), HasSubstr("too few to tell"));
  EXPECT_THAT(after({1, 98, 1}, {0, 1, 48, 1, 0}), HasSubstr("Nearly all games are drawn"));
}

TEST_F(Verdict, ClaimsNoGainThatCouldBeChance) {
  run.strength.matches = {{40, 0, {6, 0, 4}, {1, 0, 2, 0, 2}}};
  EXPECT_THAT(text(), HasSubstr("no clear gain"));
  run.strength.matches = {{40, 0, {4, 0, 0}, {0, 0, 0, 0, 2}}};
  EXPECT_THAT(text(), HasSubstr("too few to be sure"));
}

TEST_F(Verdict, SaysNothingOfAnEarlierModelsProof) {
  run.strength.conclusion = {.iteration = 40, .perfect_play = Outcome::kWin};
  run.rows[0].drill_proved = true;
  EXPECT_THAT(text(), HasSubstr("the game itself is the ceiling"));
  EXPECT_EQ(command_to_train_on(run, "run"), std::nullopt);
  run.model.iteration = 41;
  EXPECT_THAT(text(), HasSubstr("Nothing is proved"));
}

TEST_F(Verdict, SaysWhenTheClosingTournamentSearchedLess) {
  run.config.evaluation.closing_simulations = 200;
  run.strength.conclusion = {40, "model:sims=200,threats=on", {{"threat", {3, 0, 1}, {1, 0, 3}}}};
  EXPECT_THAT(text(), HasSubstr("50% against threat (8 games). Nothing is proved"));
  run.strength.conclusion->agent = "model:sims=20,threats=on";
  EXPECT_THAT(text(), HasSubstr("as model:sims=20,threats=on, and not with 200 simulations"));
}

TEST_F(Verdict, OffersToTrainAsLongAgainOrElseToFinish) {
  EXPECT_EQ(command_to_train_on(run, "runs/my run"), "qubic train 'runs/my run' --for 4m");
  run.config.iterations = 50;
  EXPECT_EQ(command_to_train_on(run, "qubic"), "qubic train ./qubic");
}

TEST_F(Verdict, OpensTheReportWhichMarksTheDrill) {
  after({140, 0, 60}, {10, 0, 40, 0, 50});
  EXPECT_THAT(run_report(run), Not(HasSubstr(">drill<")));
  run.rows[0].drill_seconds = 30;
  const std::string page = run_report(run);
  EXPECT_THAT(page, HasSubstr(">drill<"));
  EXPECT_LT(page.find("still improving"), page.find("Elo gained"));
  EXPECT_LT(page.find("Elo gained"), page.find("<table>"));
}

TEST(TrainedVerdict, CallsASolvedGameItsCeilingOnlyForAPerfectPlayer) {
  const Scratch scratch;
  const auto proof_after = [&](const char* name, const Words& keys) {
    return train(tiny_order(scratch / name, Words{"game=tic-tac-toe", "iterations=0"} + keys))
        .run.conclusion()
        ->perfect_play;
  };
  EXPECT_EQ(proof_after("blind", {"self_play.threats=false", "self_play.simulations=1"}),
            std::nullopt);
  EXPECT_EQ(proof_after("trained", {"iterations=10", "self_play.games=60"}), Outcome::kDraw);
}

}  // namespace qubic::test
