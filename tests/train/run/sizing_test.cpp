#include "train/run/sizing.h"

#include <thread>

#include "tests/helpers/trainings.h"
#include "train/rating/run_ratings.h"

namespace qubic::test {

class SizedRun : public ::testing::Test {
 protected:
  Finished train_for(const std::string& duration, const Words& more = {}) const {
    return run_qubic(Words{"train", source_file("tests/data/tiny.toml"), "--game", "connect-four",
                           "--out", run.root, "--for", duration, "--json"} +
                     more);
  }

  // With no clock, from what the run has written down.
  void expect_it_repeats() const {
    const Path again = scratch / "again";
    run_qubic(
        {"train", scratch.write("copy.toml", contents(run.config())), "--out", again, "--json"})
        .json();
    EXPECT_EQ(load_model(again), load_model(run.root));
  }

  Scratch scratch;
  RunPaths run{scratch / "run"};
};

TEST_F(SizedRun, EndsWithItsLearningRateFallenAndRepeatsAfterGoingOn) {
  const int first = train_for("1s").json()["iterations"];
  EXPECT_EQ(run.read_config().iterations, first);
  EXPECT_EQ(run.read_config().network.width, 8);  // As the config names it.
  EXPECT_GT(train_for("1s").json()["iterations"], first);
  EXPECT_EQ(run.read_config().end_seen_from(first), first);
  expect_it_repeats();
}

TEST_F(SizedRun, ResumesAsItWasWrittenDown) {
  train_for("2s", {"--minutes", "0.005"}).json();
  const std::string planned = contents(run.config());
  EXPECT_EQ(train_for("2s").json()["iterations"], run.read_config().iterations);
  EXPECT_EQ(contents(run.config()), planned);
  expect_it_repeats();
}

TEST_F(SizedRun, GivenAnotherTimeHalfWayStillRepeats) {
  train_for("30s", {"--minutes", "0.03"}).json();
  train_for("1s").json();
  EXPECT_EQ(run.read_config().schedule.seconds, 1);
  expect_it_repeats();
}

TEST_F(SizedRun, RatesAndProvesItsLastModelAlsoWhenItsTimeHasRunOut) {
  TrainingOrder order = tiny_order(run.root, {"game=tic-tac-pro"});
  order.sizing = Sizing{.seconds = 2};
  const auto use_up_the_time = [](std::string_view note) {
    if (note.starts_with("sized for")) std::this_thread::sleep_for(std::chrono::seconds(3));
  };
  const ReportedRun finished = train(order, Monitor({.on_note = use_up_the_time})).run;
  EXPECT_EQ(ratings_of(finished.strength).back().iteration, finished.config.iterations);
  ASSERT_NE(finished.conclusion(), nullptr);
  EXPECT_EQ(finished.conclusion()->perfect_play, Outcome::kWin);
}

TEST_F(SizedRun, HasFewIterationsEvenWhereGamesCostNextToNothing) {
  const TrainingOrder order = tiny_order(run.root, {"game=tic-tac-toe"});
  const Sizing sizing{.seconds = 6};
  EXPECT_LE(sizing.for_new_run(order.config, Timetable(6), order.crew(), {}).iterations, 30);
}

TEST_F(SizedRun, RefusesASecondLengthAndATimeWithoutAUnit) {
  expect_bad_input(train_for("30"), "--for: expected a time with its unit");
  expect_bad_input(train_for("0s"), "from 1 second");
  expect_bad_input(train_for("5s", {"--set", "iterations=3"}), "chooses iterations itself");
  expect_bad_input(train_for("1s", {"--set", "self_play.simulations=1000000"}),
                   "too few for this config");
  EXPECT_FALSE(std::filesystem::exists(run.root));
}

TEST(Timetable, GivesTheIterationsThatAreLeftTheGamesThatFit) {
  TrainingConfig config{.iterations = 20, .self_play = {.games = 100}};
  Timetable timetable(100'000);
  timetable.record(10'000, 100, 100);
  const int games = timetable.better_games(config, 1, 3).value();
  EXPECT_NEAR(games * 18 * 100, 93'000, 1000);  // At 100 seconds a game.
  config.schedule.games.values[3] = games;
  EXPECT_EQ(timetable.better_games(config, 1, 3), std::nullopt);
  EXPECT_EQ(timetable.better_games(config, 19, 21), std::nullopt);
}

TEST(Schedule, SetsTheGamesFromAnIterationOn) {
  const Scratch scratch;
  const TrainingSummary summary =
      train(tiny_order(scratch / "run", {"iterations=4", R"(schedule.games=["2:5", "4:1"])"}));
  EXPECT_EQ(MetricsTotals::of(summary.run.rows).games, 12 + 5 + 5 + 1);
  EXPECT_THAT(refusal([&] {
                train(tiny_order(scratch / "run", {"iterations=5", R"(schedule.games=["2:6"])"}));
              }),
              HasSubstr("schedule.games is"));
  EXPECT_THAT(refusal([&] { tiny_order(scratch / "bad", {R"(schedule.ends=["7"])"}); }),
              HasSubstr("expected ITERATION:NUMBER"));
}

}  // namespace qubic::test
