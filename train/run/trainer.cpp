#include "train/run/trainer.h"

#include <algorithm>
#include <cmath>

#include "eval/agents/registry.h"
#include "eval/strength/grading.h"
#include "mcts/network/line_network.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "train/learner/export_check.h"
#include "train/run/evaluation.h"
#include "train/run/graded_positions.h"
#include "train/run/metrics.h"
#include "train/run/run_report.h"

namespace qubic {
namespace {

struct TimeIsUp : std::exception {};

// Rises over the first steps, while Adam's estimates settle, then falls in a straight line to zero.
double learning_rate(const TrainingConfig& config, double iterations_done,
                     std::int64_t steps_done) {
  constexpr double kWarmUpSteps = 50;
  return config.training.learning_rate * (1 - iterations_done / config.iterations) *
         std::min(1.0, static_cast<double>(steps_done + 1) / kWarmUpSteps);
}

std::string progress_line(const Json& row, int iterations) {
  std::string line = fmt::format("iteration {}/{}", row["iteration"].get<int>(), iterations);
  if (row["held_out_policy_loss"].is_number()) {
    line += fmt::format("  held-out loss: policy {:.3f}, value {:.3f}",
                        row["held_out_policy_loss"].get<double>(),
                        row["held_out_value_loss"].get<double>());
  }
  if (row.contains("graded_accuracy"))
    line += "  graded " + format_percent(row["graded_accuracy"].get<double>());
  for (const Json& match : row["evaluation"]) {
    line += fmt::format("  {} {:.1f}%", printable(match["opponent"].get<std::string>()),
                        100 * match["score"].get<double>());
  }
  return line;
}

}  // namespace

Trainer::Trainer(const Game& game, const TrainingConfig& config, RunDirectory& run, int threads,
                 Cluster* cluster)
    : game_(game),
      config_(config),
      run_(run),
      threads_(threads),
      cluster_(cluster),
      learner_(game, run.checkpoint(), config.training),
      window_(game, config.training),
      progress_("training", "games", std::int64_t{config.iterations} * config.self_play.games,
                std::int64_t{run.checkpoint().model.iteration} * config.self_play.games) {}

void Trainer::train(std::optional<double> most_seconds) {
  most_seconds_ = most_seconds;
  const int done = run_.checkpoint().model.iteration;
  publish_report();
  if (done == config_.iterations) return;
  if (done > 0)
    progress_.note(fmt::format("resuming {} after iteration {}", run_.paths().root.string(), done));
  graded_ = graded_positions(game_, config_, run_.paths(), threads_);
  for (const TestPosition& test : graded_) window_.exclude(test.position);
  try {
    for (int old = std::max(1, done + 2 - config_.training.window); old <= done; ++old) {
      poll();
      if (std::filesystem::exists(run_.paths().shard(old))) {
        add_to_window(old);
      } else {
        progress_.note(
            fmt::format("{} is missing; training without it", run_.paths().shard(old).string()));
      }
    }
    for (int iteration = done + 1; iteration <= config_.iterations; ++iteration) iterate(iteration);
  } catch (const TimeIsUp&) {
    progress_.note(
        fmt::format("time is up after iteration {} of {}; the same command goes on from there",
                    run_.checkpoint().model.iteration, config_.iterations));
  } catch (const Interrupted&) {
    publish_report();
    throw;
  }
  publish_report();
}

void Trainer::iterate(int iteration) {
  const Stopwatch watch;
  Json row{{"version", kMetricsVersion}, {"iteration", iteration}};
  // Only the first iteration of a new or extended run has to wait for its games.
  const double self_play_seconds =
      std::filesystem::exists(run_.paths().shard(iteration))
          ? static_cast<double>(run_.checkpoint().next_shard_microseconds) / 1e6
          : play_and_publish(iteration, [] {});

  Checkpoint learned;
  const auto learning = [&] { learned = learn(iteration, row); };
  if (iteration < config_.iterations) {
    const double next_shard_seconds = play_and_publish(iteration + 1, learning);
    learned.next_shard_microseconds = std::llround(1e6 * next_shard_seconds);
  } else {
    learning();
  }

  const int every = config_.evaluation.every;
  const bool evaluated = iteration == config_.iterations || (every > 0 && iteration % every == 0);
  if (evaluated) evaluate(learned.model, row);
  row["self_play_seconds"] = self_play_seconds;
  row["seconds"] = watch.seconds();
  run_.commit(learned, json_line(row), evaluated);
  if (evaluated) progress_.note(progress_line(row, config_.iterations));
  constexpr double kSecondsBetweenReports = 5;
  if (since_report_.seconds() > kSecondsBetweenReports) publish_report();
}

void Trainer::publish_report() {
  publish_file(run_.paths().report(), run_report({run_.paths()}));
  since_report_ = {};
}

double Trainer::play_and_publish(int iteration, const std::function<void()>& meanwhile) {
  const PlayedShard played =
      play_shard({game_, config_, run_.checkpoint().model, iteration}, threads_,
                 {.meanwhile = meanwhile,
                  .poll = [&] { poll(); },
                  .on_games = [&](int games) { progress_.advance(games); }},
                 cluster_);
  run_.publish_shard(played.shard);
  return played.seconds;
}

Shard Trainer::add_to_window(int iteration) {
  const Path path = run_.paths().shard(iteration);
  try {
    Shard shard = load_shard(path);
    if (shard.rules != game_.rules() || shard.iteration != iteration) {
      throw InputError("{}: it belongs to another run or iteration", path.string());
    }
    window_.add(shard);
    return shard;
  } catch (const InputError& error) {
    throw InputError("{}. Restore the file, or delete it to go on without it", error.what());
  }
}

Checkpoint Trainer::learn(int iteration, Json& row) {
  const Stopwatch watch;
  const Shard shard = add_to_window(iteration);
  row.update(shard_metrics(shard));

  const LearnerConfig& training = config_.training;
  const double wanted_samples = training.reuse * static_cast<double>(shard.positions());
  const int steps =
      window_.size() == 0 ? 0 : static_cast<int>(std::ceil(wanted_samples / training.batch_size));
  Rng rng(derive_seed(config_.seed, SeedUse::kBatches, iteration));
  std::vector<Sample> batch(training.batch_size);
  Losses mean;
  double rate = 0;
  for (int step = 0; step < steps; ++step) {
    poll();
    for (Sample& sample : batch) sample = window_.draw(rng);
    rate = learning_rate(config_, iteration - 1 + static_cast<double>(step) / steps,
                         run_.checkpoint().steps + step);
    const Losses losses = learner_.step(batch, rate);
    if (!std::isfinite(losses.policy + losses.value)) {
      throw Failure(
          "the loss diverged in iteration {}. The last good model is kept; try a lower "
          "training.learning_rate",
          iteration);
    }
    mean.policy += losses.policy / steps;
    mean.value += losses.value / steps;
  }
  row["samples"] = std::int64_t{steps} * training.batch_size;
  row["learning_rate"] = rate;
  row["policy_loss"] = mean.policy;
  row["value_loss"] = mean.value;

  Checkpoint learned = learner_.checkpoint();
  learned.model.iteration = iteration;
  check_and_measure(learned.model, row);
  row["training_seconds"] = watch.seconds();
  return learned;
}

void Trainer::check_and_measure(const Model& model, Json& row) {
  constexpr std::size_t kMeasuredSamples = 2000;
  constexpr std::size_t kCheckedPositions = 32;
  const auto network = make_line_network(game_, model);
  std::vector<Position> positions(1);
  for (Rng rng(model.iteration); window_.size() > 0 && positions.size() < kCheckedPositions;) {
    positions.push_back(window_.draw(rng).position);
  }
  check_export(game_, learner_, *network, positions);

  row["held_out_policy_loss"] = nullptr;
  row["held_out_value_loss"] = nullptr;
  if (const std::vector<Sample> held_out = window_.held_out(kMeasuredSamples); !held_out.empty()) {
    const Losses losses = measure_losses(game_, *network, held_out);
    row["held_out_policy_loss"] = losses.policy;
    row["held_out_value_loss"] = losses.value;
  }
}

void Trainer::evaluate(const Model& model, Json& row) const {
  const EvaluationConfig& evaluation = config_.evaluation;
  if (!graded_.empty()) {
    const GradeCounts grades =
        grade_agent(game_, model_agent(game_, model, evaluation.simulations), graded_,
                    {.nodes = config_.grading.nodes, .threads = threads_})
            .overall;
    row["graded_accuracy"] = grades.accuracy();
    row["graded_accuracy_interval"] = grades.interval().bounds();
  }
  row["evaluation"] = Json::array();
  if (evaluation.games == 0 || evaluation.opponents.empty()) return;
  const Standings standings =
      play_opponents(game_, config_, model, evaluation.games, evaluation.simulations, threads_);
  for (const MatchResult& match : standings.matches()) {
    row["evaluation"].push_back(
        {{"opponent", standings.agents()[match.agents[1]].name},
         {"score", match.total().score()},
         {"score_interval", {match.interval().low, match.interval().high}}});
  }
}

void Trainer::poll() const {
  throw_if_interrupted();
  if (most_seconds_ && watch_.seconds() >= *most_seconds_) throw TimeIsUp();
}

}  // namespace qubic
