#pragma once

#include <future>
#include <memory>

#include "mcts/network/backward_pass.h"
#include "mcts/network/line_network.h"
#include "mcts/network/model_file.h"
#include "tests/helpers/testing.h"
#include "train/run/run_directory.h"
#include "train/run/training.h"

namespace qubic::test {

// Plain gradient descent without LibTorch, so that the training loop runs under the sanitizers.
class DescentLearner final : public Learner {
 public:
  DescentLearner(const Game& game, Checkpoint checkpoint)
      : game_(game),
        checkpoint_(std::move(checkpoint)),
        backward_(make_backward_pass(game, checkpoint_.model)) {}

  static std::unique_ptr<Learner> make(const Game& game, const Checkpoint& checkpoint,
                                       const LearnerConfig& /*config*/) {
    return std::make_unique<DescentLearner>(game, checkpoint);
  }

  Losses step(std::span<const Sample> batch, double learning_rate) override {
    std::vector<float>& weights = checkpoint_.model.weights;
    std::vector<float> gradient(weights.size());
    const Losses losses = backward_->run(weights, batch, gradient);
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] -= static_cast<float>(learning_rate) * gradient[i];
    ++checkpoint_.steps;
    return losses;
  }

  Checkpoint checkpoint() const override { return checkpoint_; }

  std::vector<Evaluation> evaluate(std::span<const Position> positions) const override {
    const auto network = make_line_network(game_, checkpoint_.model);
    std::vector<Evaluation> evaluations;
    for (const Position& position : positions) evaluations.push_back(network->evaluate(position));
    return evaluations;
  }

 private:
  const Game& game_;
  Checkpoint checkpoint_;
  std::unique_ptr<BackwardPass> backward_;
};

// A run of tests/data/tiny.toml in this process.
inline TrainingOrder tiny_order(const Path& directory, const Words& assignments,
                                const LearnerFactory& make_learner = DescentLearner::make) {
  Settings settings = Settings::load(source_file("tests/data/tiny.toml"));
  for (const std::string& assignment : assignments) settings.assign(assignment, "test");
  return {TrainingConfig::read(settings, standard_agents()), directory, standard_agents(),
          make_learner, 2};
}

inline void expect_two_silent_trainings_stop_apart(const LearnerFactory& make_learner) {
  const Scratch scratch;
  const Words evaluated{"evaluation.every=1"};
  std::atomic<int> notes_of_endless = 0;
  std::atomic<bool> stop_endless = false;
  std::atomic<std::int64_t> games = 0;
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();

  auto endless = std::async(std::launch::async, [&] {
    train(tiny_order(scratch / "endless", evaluated + Words{"iterations=100000"}, make_learner),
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
      train(tiny_order(scratch / "short", evaluated + Words{"iterations=4"}, make_learner),
            Monitor({.on_progress = count_games, .on_note = stop_the_other}));

  EXPECT_EQ(::testing::internal::GetCapturedStdout() + ::testing::internal::GetCapturedStderr(),
            "");
  EXPECT_THROW(endless.get(), Stopped);
  EXPECT_GT(load_model(scratch / "endless").iteration, 0);
  EXPECT_EQ(summary.iterations, 4);
  EXPECT_EQ(games, 48);
  train(tiny_order(scratch / "alone", {"iterations=4"}, make_learner));
  EXPECT_EQ(load_model(scratch / "short"), load_model(scratch / "alone"));
}

}  // namespace qubic::test
