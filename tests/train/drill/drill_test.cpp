#include "train/drill/drill.h"

#include "eval/agents/built_in_agents.h"
#include "eval/strength/audit.h"
#include "tests/helpers/trainings.h"
#include "train/drill/drill_state.h"

namespace qubic::test {
namespace {

// A network that has learned nothing, and that a few rounds of drill make perfect.
TrainingOrder drill_order(const Path& directory, const Words& more = {}) {
  return tiny_order(directory, Words{"game=grid:4x3,line=3,gravity", "iterations=1",
                                     "training.learning_rate=1e-6", "drill.rounds=20",
                                     "drill.learning_rate=0.01", "drill.seconds=1000"} +
                                   more);
}

std::optional<bool> drill_proved(const Path& run) {
  return read_metrics(RunPaths{run}.metrics()).back().drill_proved;
}

// Keeps the notes, and stops once `stop_file` exists.
struct Listener {
  Path stop_file;
  std::string notes;

  Monitor monitor() {
    return Monitor(
        {.should_stop = [this] { return !stop_file.empty() && std::filesystem::exists(stop_file); },
         .on_note = [this](std::string_view note) { notes += note; }});
  }
};

}  // namespace

TEST(Drill, EndsInANetworkThatAnAuditProvesWithNoSearch) {
  const Scratch scratch;
  const Game game("grid:4x3,line=3,gravity");
  const auto train_and_audit = [&](const char* name, const Words& keys, int threads) {
    TrainingOrder order = drill_order(scratch / name, keys);
    order.threads = threads;
    train(order);
    return audit(game, model_agent(game, load_model(scratch / name), 0), {}, {}, 1).proved;
  };
  EXPECT_FALSE(train_and_audit("plain", {"drill.rounds=0"}, 1));
  EXPECT_TRUE(train_and_audit("drilled", {}, 1));
  EXPECT_EQ(drill_proved(scratch / "drilled"), true);
  EXPECT_TRUE(train_and_audit("threaded", {}, 3));
  EXPECT_EQ(load_model(scratch / "threaded"), load_model(scratch / "drilled"));
}

TEST(Drill, InAGameThatIsNotWonLeavesTheWeightsAlone) {
  const Scratch scratch;
  train(drill_order(scratch / "plain", {"game=tic-tac-toe", "drill.rounds=0"}));
  train(drill_order(scratch / "drilled", {"game=tic-tac-toe"}));
  EXPECT_EQ(drill_proved(scratch / "drilled"), false);
  EXPECT_EQ(load_model(scratch / "drilled"), load_model(scratch / "plain"));
}

TEST(Drill, GoesOnAfterAStopToTheSameModel) {
  const Scratch scratch;
  const RunPaths run{scratch / "cut"};
  EXPECT_THROW(train(drill_order(run.root), Listener{run.drill()}.monitor()), Stopped);
  Listener resumed;
  train(drill_order(run.root), resumed.monitor());
  EXPECT_THAT(resumed.notes, HasSubstr("going on after round 1"));
  EXPECT_FALSE(std::filesystem::exists(run.drill()));
  train(drill_order(scratch / "whole"));
  EXPECT_EQ(load_model(run.root), load_model(scratch / "whole"));
}

TEST(Drill, ThatWouldOutlastItsRunGivesUpAndLeavesTheWeightsAlone) {
  const Scratch scratch;
  const Words endless{"game=qubic", "drill.simulations=100000", "drill.seconds=0"};
  Listener listener;
  train(drill_order(scratch / "drilled", endless), listener.monitor());
  EXPECT_THAT(listener.notes, HasSubstr("seconds are over"));
  EXPECT_EQ(drill_proved(scratch / "drilled"), false);
  train(drill_order(scratch / "plain", endless + Words{"drill.rounds=0"}));
  EXPECT_EQ(load_model(scratch / "drilled"), load_model(scratch / "plain"));
}

TEST(Drill, GivesUpAtAStandstillUnlessFewMistakesAreLeft) {
  using Mistakes = std::vector<std::int64_t>;
  EXPECT_TRUE(is_not_getting_there(Mistakes{900, 400, 450, 400, 500}));
  EXPECT_FALSE(is_not_getting_there(Mistakes{900, 400, 450, 400, 390}));
  EXPECT_FALSE(is_not_getting_there(Mistakes{37, 12, 6, 3, 5, 1, 1, 1, 1, 1, 1}));
}

TEST(Drill, AStateOfVersionOneOpens) {
  const Game game("grid:4x3,line=3,gravity");
  const DrillState state = load_drill_state(game, source_file("tests/data/formats/drill-1.h5"));
  EXPECT_EQ(state.mistakes.size(), 1);
  EXPECT_GT(state.student.steps, 0);
  EXPECT_TRUE(std::ranges::any_of(state.notes,
                                  [](const auto& entry) { return !entry.second.bad.empty(); }));
}

}  // namespace qubic::test
