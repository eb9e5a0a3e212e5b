#pragma once

#include <future>

#include "mcts/model_files/model_file.h"
#include "support/formats/settings_file.h"
#include "tests/helpers/testing.h"
#include "train/run/run_directory.h"
#include "train/run/training.h"

namespace qubic::test {

inline Checkpoint after_steps(const Game& game, const Checkpoint& start,
                              std::span<const Sample> samples, int steps, int threads = 1) {
  Learner learner({{game}}, start, {}, threads);
  run_with_helpers(threads, [&](Helpers& helpers) {
    for (int step = 0; step < steps; ++step) learner.step(samples, 0.005, helpers);
  });
  return learner.checkpoint();
}

// A run of tests/data/tiny.toml in this process.
inline TrainingOrder tiny_order(const Path& directory, const Words& assignments,
                                const ReferenceFactory& make_reference = {}) {
  Settings settings = load_settings(source_file("tests/data/tiny.toml"));
  for (const std::string& assignment : assignments) settings.assign(assignment, "test");
  if (make_reference && !settings.has("self_play.evaluator"))
    settings.assign("training.gradient=libtorch", "test");
  return {TrainingConfig::read(settings, standard_agents()), directory, standard_agents(),
          make_reference, 2};
}

inline void expect_two_silent_trainings_stop_apart(const ReferenceFactory& make_reference) {
  const Scratch scratch;
  const Words evaluated{"evaluation.every=1"};
  std::atomic<int> notes_of_endless = 0;
  std::atomic<bool> stop_endless = false;
  std::atomic<std::int64_t> games = 0;
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();

  auto endless = std::async(std::launch::async, [&] {
    train(tiny_order(scratch / "endless", evaluated + Words{"iterations=100000"}, make_reference),
          Monitor({.should_stop = [&] { return stop_endless.load(); },
                   .on_note = [&](std::string_view) { ++notes_of_endless; }}));
  });
  // After its first iteration, the short run sees the other one under way and then stopped.
  const auto stop_the_other = [&](std::string_view /*note*/) {
    wait_until([&] { return notes_of_endless > 0; });
    stop_endless = true;
    endless.wait();
  };
  const auto count_games = [&](const Progress& progress) {
    if (progress.stage == "training" && progress.ended) games = progress.done;
  };
  const TrainingSummary summary =
      train(tiny_order(scratch / "short", evaluated + Words{"iterations=4"}, make_reference),
            Monitor({.on_progress = count_games, .on_note = stop_the_other}));

  EXPECT_EQ(::testing::internal::GetCapturedStdout() + ::testing::internal::GetCapturedStderr(),
            "");
  EXPECT_THROW(endless.get(), Stopped);
  EXPECT_GT(load_model(scratch / "endless").iteration, 0);
  EXPECT_EQ(summary.run.model.iteration, 4);
  EXPECT_EQ(games, 48);
  train(tiny_order(scratch / "alone", {"iterations=4"}, make_reference));
  EXPECT_EQ(load_model(scratch / "short"), load_model(scratch / "alone"));
}

}  // namespace qubic::test
