#include "train/run/trainer.h"

#include <algorithm>
#include <cmath>

#include "mcts/inference/line_network.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/output.h"
#include "train/drill/drill.h"
#include "train/learner/export_check.h"
#include "train/rating/run_ratings.h"
#include "train/run/evaluation.h"
#include "train/stored_run/graded_positions.h"

namespace qubic {
namespace {

// Rises over the first steps, while Adam's estimates settle, then falls in a straight line to zero.
double learning_rate(const TrainingConfig& config, int iteration, double share_of_it_done,
                     std::int64_t steps_done) {
  constexpr double kWarmUpSteps = 50;
  return config.training.learning_rate *
         (1 - (iteration - 1 + share_of_it_done) / config.end_seen_from(iteration)) *
         std::min(1.0, static_cast<double>(steps_done + 1) / kWarmUpSteps);
}

[[noreturn]] void report_divergence(int iteration) {
  throw Failure(
      "the loss diverged in iteration {}. The last good model is kept; try a lower "
      "training.learning_rate",
      iteration);
}

std::string progress_line(const MetricsRow& row, int iterations) {
  std::string line = fmt::format("iteration {}/{}", row.iteration, iterations);
  if (row.held_out_policy_loss) {
    line += fmt::format("  held-out loss: policy {:.3f}, value {:.3f}", *row.held_out_policy_loss,
                        *row.held_out_value_loss);
  }
  if (row.strength.graded_accuracy || !row.strength.evaluation->empty())
    line += fmt::format("  as {}:", *row.measured_agent);
  if (row.strength.graded_accuracy)
    line += "  graded " + format_percent(row.strength.graded_accuracy->share);
  for (const auto& [opponent, score, forfeits] : *row.strength.evaluation) {
    line += fmt::format("  {} {}", opponent, format_percent(score.share));
    if (forfeits > 0) line += fmt::format(" ({})", counted(forfeits, "forfeit"));
  }
  return line;
}

}  // namespace

Trainer::Trainer(const Game& game, const TrainingOrder& order, RunDirectory& run,
                 Timetable* timetable, const Monitor& monitor, Monitor in_time)
    : game_(game),
      order_(order),
      config_(run.config()),
      run_(run),
      timetable_(timetable),
      monitor_(monitor),
      in_time_(std::move(in_time)),
      reference_(order.make_reference
                     ? order.make_reference(game, run.checkpoint().model, config_.training.device)
                     : nullptr),
      learner_(game, run.checkpoint(), config_.training, order.threads, reference_.get()),
      window_(game, config_.training),
      rater_(game, config_, run.paths(), {order.threads, order.remote}) {}

void Trainer::train() {
  const int done = run_.checkpoint().model.iteration;
  if (done > 0 && done < config_.iterations)
    monitor_.note(fmt::format("resuming {} after iteration {}", run_.paths().root.string(), done));
  try {
    publish_report();
    progress_.emplace(monitor_, "training", "games", config_.games_in(1, config_.iterations),
                      config_.games_in(1, done),
                      order_.most_seconds ? std::optional(*order_.most_seconds - watch_.seconds())
                                          : std::nullopt);
    if (timetable_ != nullptr) progress_->expect_end_in(timetable_->seconds_left());
    rate_what_is_due();
    if (done < config_.iterations) fill_window();
    for (int iteration = done + 1; iteration <= config_.iterations; ++iteration) iterate(iteration);
  } catch (const Stopped&) {
    publish_report();
    return monitor_.throw_if_stopped();  // Otherwise only the time is up.
  } catch (const UnusableWeights&) {
    report_divergence(run_.checkpoint().model.iteration + 1);
  }
  publish_report();
}

void Trainer::fill_window() {
  if (!order_.graded.empty() && !std::filesystem::exists(run_.paths().graded_positions()))
    publish_file(run_.paths().graded_positions(), kStateOfAJob,
                 format_positions(game_, order_.graded));
  graded_ = graded_positions(game_, config_, run_.paths(), order_.threads, in_time_);
  for (const TestPosition& test : graded_) window_.exclude(test.position);
  const int done = run_.checkpoint().model.iteration;
  for (int old = std::max(1, done + 2 - config_.training.window); old <= done; ++old) {
    in_time_.throw_if_stopped();
    if (std::filesystem::exists(run_.paths().shard(old))) {
      add_to_window(old);
    } else {
      monitor_.note(fmt::format("warning: {} is missing; training without it",
                                run_.paths().shard(old).string()));
    }
  }
}

void Trainer::iterate(int iteration) {
  const Stopwatch watch;
  MetricsRow row{.iteration = iteration};
  // Only the first iteration of a new or extended run has to wait for its games.
  const bool is_played = std::filesystem::exists(run_.paths().shard(iteration));
  const bool is_last = iteration == config_.end_seen_from(iteration);
  row.self_play_seconds = is_played
                              ? static_cast<double>(run_.checkpoint().next_shard_microseconds) / 1e6
                              : play_and_publish(iteration, {});

  Checkpoint learned;
  double earlier_seconds = 0;
  const auto learning = [&](Helpers& helpers) { learned = learn(iteration, row, helpers); };
  if (!is_last) {
    const double next_shard_seconds = play_and_publish(iteration + 1, learning);
    learned.next_shard_microseconds = std::llround(1e6 * next_shard_seconds);
  } else {
    run_with_helpers(order_.threads, learning);
    row.seconds = watch.seconds();
    if (config_.drill.rounds > 0 && window_.size() > 0) earlier_seconds = drill_last(learned, row);
  }

  const int every = config_.evaluation.every;
  const bool due = is_last || (every > 0 && iteration % every == 0);
  if (due) measure_strength(learned.model, row);
  if (iteration == 1 && config_.evaluation.at_start) {
    const Stopwatch measuring;
    row.at_start = measure({game_, config_, order_.agents, graded_, order_.threads},
                           run_.checkpoint().model, in_time_);
    row.evaluation_seconds += measuring.seconds();
  }

  row.seconds = earlier_seconds + watch.seconds();
  const bool rated = config_.evaluation.ratings && is_rated(config_, iteration);
  run_.commit(learned, row, due || rated);
  if (row.strength.evaluation) monitor_.note(progress_line(row, config_.iterations));
  if (timetable_ != nullptr) {
    const int games_played = (is_played ? 0 : config_.games_in(iteration)) +
                             (is_last ? 0 : config_.games_in(iteration + 1));
    timetable_->record(watch.seconds() - row.evaluation_seconds - row.drill_seconds, games_played,
                       config_.games_in(iteration));
  }
  if (rated) rate_what_is_due();
  if (timetable_ != nullptr) keep_to_timetable(iteration);
  constexpr double kSecondsBetweenReports = 5;
  if (since_report_.seconds() > kSecondsBetweenReports) publish_report();
}

// After the commit, so that a stop in the middle costs no training.
void Trainer::rate_what_is_due() {
  if (!config_.evaluation.ratings) return;
  StrengthRecord record = run_.strength();
  const Monitor in_time = in_time_.also_stopping_after(
      timetable_ != nullptr ? std::optional(timetable_->seconds_for_rating()) : std::nullopt);
  finishes_in_time(in_time_, [&] {
    while (rater_.rate_next(record, run_.checkpoint().model.iteration, in_time)) {
      run_.publish_strength(record);
      const auto [iteration, rating] = ratings_of(record).back();
      monitor_.note(fmt::format("iteration {}/{}  rating: {} Elo ({})", iteration,
                                config_.iterations, format_elo(rating.elo),
                                format_elo(rating.interval())));
    }
  });
  if (!record.matches.empty())
    progress_->set_detail(format_elo(ratings_of(record).back().rating.elo) + " Elo");
}

void Trainer::keep_to_timetable(int iterations_done) {
  const int first_unplayed = iterations_done + 2;
  const std::optional<int> games =
      timetable_->better_games(config_, iterations_done, first_unplayed);
  if (!games || std::filesystem::exists(run_.paths().shard(first_unplayed))) return;
  TrainingConfig changed = config_;
  changed.schedule.games.values[first_unplayed] = *games;
  run_.change_config(std::move(changed));
  progress_->set_total(config_.games_in(1, config_.iterations));
}

void Trainer::publish_report() {
  run_.publish_report();
  since_report_ = {};
}

double Trainer::play_and_publish(int iteration, const std::function<void(Helpers&)>& meanwhile) {
  const PlayedShard played =
      play_shard({game_, config_, run_.checkpoint().model, iteration},
                 {order_.threads, order_.remote, meanwhile, &*progress_}, in_time_);
  run_.publish_shard(played.shard);
  return played.seconds;
}

Shard Trainer::add_to_window(int iteration) {
  try {
    Shard shard = run_.paths().read_shard(config_, iteration);
    window_.add(shard);
    return shard;
  } catch (const InputError& error) {
    throw InputError("{}. Restore the file, or delete it to go on without it", error.what());
  }
}

Checkpoint Trainer::learn(int iteration, MetricsRow& row, Helpers& helpers) {
  const Stopwatch watch;
  const Shard shard = add_to_window(iteration);
  row.shard = ShardMetrics::of(shard);

  const LearnerConfig& training = config_.training;
  const double wanted_samples = training.reuse * static_cast<double>(shard.positions());
  const int steps =
      window_.size() == 0 ? 0 : static_cast<int>(std::ceil(wanted_samples / training.batch_size));
  Rng rng(derive_seed(config_.seed, SeedUse::kBatches, iteration));
  std::vector<Sample> batch(training.batch_size);

  for (int step = 0; step < steps; ++step) {
    in_time_.throw_if_stopped();
    for (Sample& sample : batch) sample = window_.draw(rng);
    row.learning_rate = learning_rate(config_, iteration, static_cast<double>(step) / steps,
                                      run_.checkpoint().steps + step);
    const Losses losses = learner_.step(batch, row.learning_rate, helpers);
    if (!std::isfinite(losses.policy + losses.value)) report_divergence(iteration);
    row.policy_loss += losses.policy / steps;
    row.value_loss += losses.value / steps;
  }
  row.samples = std::int64_t{steps} * training.batch_size;

  Checkpoint learned = checked(learner_.checkpoint(), row);
  row.training_seconds = watch.seconds();
  return learned;
}

double Trainer::drill_last(Checkpoint& learned, MetricsRow& row) {
  constexpr double kLeastSeconds = 2;  // A run of a moment still gets a drill.
  const double run_seconds =
      MetricsTotals::of(read_metrics(run_.paths().metrics())).seconds + row.seconds;
  const double most_seconds =
      config_.drill.seconds > 0 ? config_.drill.seconds : std::max(run_seconds, kLeastSeconds);
  const Stopwatch watch;
  const DrillResult result = drill({game_, config_, window_, run_.paths().drill(), most_seconds,
                                    order_.threads, reference_.get()},
                                   learned, in_time_);
  row.drill_proved = result.proved;
  row.drill_seconds = result.earlier_seconds + watch.seconds();
  row.training_seconds += row.drill_seconds;
  if (result.drilled) {
    row.samples += (result.drilled->steps - learned.steps) * config_.training.batch_size;
    learned = checked(*result.drilled, row);
  }
  return result.earlier_seconds;
}

Checkpoint Trainer::checked(Checkpoint learned, MetricsRow& row) {
  if (!learned.is_finite()) report_divergence(row.iteration);
  learned.next_shard_microseconds = 0;
  learned.model.iteration = row.iteration;
  check_and_measure(learned.model, row);
  return learned;
}

void Trainer::check_and_measure(const Model& model, MetricsRow& row) {
  constexpr std::size_t kMeasuredSamples = 2000;
  constexpr std::size_t kCheckedPositions = 32;
  if (reference_) {
    std::vector<Position> positions(1);
    for (Rng rng(model.iteration); window_.size() > 0 && positions.size() < kCheckedPositions;)
      positions.push_back(window_.draw(rng).position);
    check_export(game_, model, *reference_, positions);
  }
  if (const std::vector<Sample> held_out = window_.held_out(kMeasuredSamples); !held_out.empty()) {
    const Losses losses = measure_losses(game_, *make_line_network(game_, model), held_out);
    row.held_out_policy_loss = losses.policy;
    row.held_out_value_loss = losses.value;
  }
}

void Trainer::measure_strength(const Model& model, MetricsRow& row) const {
  const Stopwatch watch;
  try {
    const auto most_seconds = timetable_ != nullptr
                                  ? std::optional(timetable_->seconds_for_evaluation(config_))
                                  : std::nullopt;
    row.strength = measure({game_, config_, order_.agents, graded_, order_.threads, most_seconds},
                           model, in_time_);
    row.measured_agent = measured_agent(game_, config_, model, config_.evaluation.simulations).spec;
  } catch (const Stopped&) {
    if (order_.is_compared) throw;
    monitor_.note(fmt::format("iteration {} is kept without its evaluation", row.iteration));
  }
  row.evaluation_seconds += watch.seconds();
}

}  // namespace qubic
