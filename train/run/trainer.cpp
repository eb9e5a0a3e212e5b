#include "train/run/trainer.h"

#include <algorithm>
#include <cmath>

#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/output.h"
#include "train/data/mixed_batch.h"
#include "train/drill/drill.h"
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
      "the loss diverged in iteration {}. The last good model is kept; begin a new run with a "
      "lower training.learning_rate",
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

std::deque<TrainedGame> games_of(const RunDirectory& run, const TrainingOrder& order) {
  std::deque<TrainedGame> games;
  for (const GameFolder& folder : run.folders())
    games.emplace_back(folder, order, run.config(), run.checkpoint().model);
  return games;
}

std::unique_ptr<AbstractLearner> learner_of(const RunDirectory& run, const TrainingOrder& order,
                                            const std::deque<TrainedGame>& games) {
  if (order.custom != nullptr) {
    return std::make_unique<CustomLearner>(games[0].game, *order.custom, run.checkpoint(),
                                           derive_seed(run.config().seed, SeedUse::kCustomSteps));
  }
  std::vector<LearnedGame> learned;
  for (const TrainedGame& trained : games) learned.push_back({trained.game, trained.on_device()});
  return std::make_unique<Learner>(learned, run.checkpoint(), run.config().training, order.threads);
}

// One learner serves all the games, so they share its figures and the iteration's time.
void share_figures_of_first(std::vector<MetricsRow>& rows) {
  for (MetricsRow& row : rows) {
    row.samples = rows[0].samples;
    row.learning_rate = rows[0].learning_rate;
    row.training_seconds = rows[0].training_seconds;
    row.drill_seconds = rows[0].drill_seconds;
    row.seconds = rows[0].seconds;
  }
}

}  // namespace

Trainer::Trainer(const TrainingOrder& order, RunDirectory& run, Timetable* timetable,
                 const Monitor& monitor, Monitor in_time)
    : order_(order),
      config_(run.config()),
      run_(run),
      timetable_(timetable),
      monitor_(monitor),
      in_time_(std::move(in_time)),
      games_(games_of(run, order)),
      first_(games_[0]),
      learner_(learner_of(run, order, games_)) {
  first_.next_shard_seconds = static_cast<double>(run.checkpoint().next_shard_microseconds) / 1e6;
}

void Trainer::train() {
  const int done = run_.checkpoint().model.iteration;
  if (done > 0 && done < config_.iterations)
    monitor_.note(fmt::format("resuming {} after iteration {}", run_.paths().root.string(), done));
  try {
    publish_report();
    progress_.emplace(monitor_, "training", "games", games_of_self_play(config_.iterations),
                      games_of_self_play(done),
                      order_.most_seconds ? std::optional(*order_.most_seconds - watch_.seconds())
                                          : std::nullopt);
    if (timetable_ != nullptr) progress_->expect_end_in(timetable_->seconds_left());
    rate_what_is_due();
    if (done < config_.iterations) fill_windows();
    for (int iteration = done + 1; iteration <= config_.iterations; ++iteration) iterate(iteration);
  } catch (const Stopped&) {
    publish_report();
    return monitor_.throw_if_stopped();  // Otherwise only the time is up.
  } catch (const UnusableWeights&) {
    report_divergence(run_.checkpoint().model.iteration + 1);
  }
  publish_report();
}

void Trainer::fill_windows() {
  if (!order_.graded.empty() && !std::filesystem::exists(run_.paths().graded_positions()))
    publish_file(run_.paths().graded_positions(), kStateOfAJob,
                 format_positions(first_.game, order_.graded));
  graded_ = graded_positions(first_.game, config_, run_.paths(), order_.threads, in_time_);
  for (const TestPosition& test : graded_) first_.window.exclude(test.position);
  for (TrainedGame& trained : games_)
    trained.refill_window(run_.checkpoint().model.iteration, in_time_);
}

void Trainer::iterate(int iteration) {
  const Stopwatch watch;
  // Only the first iteration of a new or extended run has to wait for its games.
  const bool is_played = std::ranges::all_of(
      games_, [&](const TrainedGame& trained) { return trained.folder.has_shard(iteration); });
  const bool is_last = iteration == config_.end_seen_from(iteration);
  if (!is_played) play_and_publish(iteration, {});
  Rows rows;
  for (const TrainedGame& trained : games_)
    rows.push_back({.iteration = iteration, .self_play_seconds = trained.next_shard_seconds});
  MetricsRow& row = rows[0];

  Checkpoint learned;
  double earlier_seconds = 0;
  const auto learning = [&](Helpers& helpers) { learned = learn(iteration, rows, helpers); };
  if (!is_last) {
    play_and_publish(iteration + 1, learning);
    learned.next_shard_microseconds = std::llround(1e6 * first_.next_shard_seconds);
  } else {
    run_with_helpers(order_.threads, learning);
    row.seconds = watch.seconds();
    if (config_.drill.rounds > 0 && first_.window.size() > 0)
      earlier_seconds = drill_last(learned, rows);
  }

  const int every = config_.evaluation.every;
  const bool due = is_last || (every > 0 && iteration % every == 0);
  if (due) measure_strength(learned.model, row);
  if (iteration == 1 && config_.evaluation.at_start) {
    const Stopwatch measuring;
    row.at_start = measure({first_.game, config_, order_.agents, graded_, first_.crew},
                           run_.checkpoint().model, in_time_);
    row.evaluation_seconds += measuring.seconds();
  }

  row.seconds = earlier_seconds + watch.seconds();
  const bool rated = config_.evaluation.ratings && is_rated(config_, iteration);
  share_figures_of_first(rows);
  run_.commit(learned, rows, due || rated);
  if (row.strength.evaluation) monitor_.note(progress_line(row, config_.iterations));
  if (timetable_ != nullptr) {
    const int games_played = (is_played ? 0 : config_.games_in(iteration)) +
                             (is_last ? 0 : config_.games_in(iteration + 1));
    timetable_->record(watch.seconds() - row.evaluation_seconds - row.drill_seconds, games_played,
                       config_.games_in(iteration));
  }
  const Stopwatch rating;
  if (rated) rate_what_is_due();
  if (timetable_ != nullptr && order_.is_compared)
    timetable_->leave_out(row.evaluation_seconds + rating.seconds());
  if (timetable_ != nullptr) keep_to_timetable(iteration);
  constexpr double kSecondsBetweenReports = 5;
  constexpr double kShareOfReports = 0.01;  // That of a long run of many games takes a while.
  if (since_report_.seconds() > std::max(kSecondsBetweenReports, report_seconds_ / kShareOfReports))
    publish_report();
}

// After the commit, so that a stop in the middle costs no training. The timetable has no say here:
// a run that is late would lose its last rating, on which the verdict rests.
void Trainer::rate_what_is_due() {
  if (!config_.evaluation.ratings) return;
  for (std::size_t index = 0; index < games_.size(); ++index) {
    TrainedGame& trained = games_[index];
    StrengthRecord record = trained.folder.strength();
    while (trained.rater.rate_next(record, run_.checkpoint().model.iteration, in_time_)) {
      run_.publish_strength(index, record);
      const auto [iteration, rating] = ratings_of(record).back();
      monitor_.note(fmt::format("iteration {}/{}  rating{}: {} Elo ({})", iteration,
                                config_.iterations,
                                games_.size() > 1 ? " in " + trained.game.name() : "",
                                format_elo(rating.elo), format_elo(rating.interval())));
    }
  }
  if (!run_.strength().matches.empty())
    progress_->set_detail(format_elo(ratings_of(run_.strength()).back().rating.elo) + " Elo");
}

std::int64_t Trainer::games_of_self_play(int iterations) const {
  return config_.games_in(1, iterations) * std::ssize(games_);
}

void Trainer::keep_to_timetable(int iterations_done) {
  const int first_unplayed = iterations_done + 2;
  const std::optional<int> games =
      timetable_->better_games(config_, iterations_done, first_unplayed);
  if (!games || first_.folder.has_shard(first_unplayed)) return;
  TrainingConfig changed = config_;
  changed.schedule.games.values[first_unplayed] = *games;
  run_.change_config(std::move(changed));
  progress_->set_total(games_of_self_play(config_.iterations));
}

void Trainer::publish_report() {
  const Stopwatch watch;
  run_.publish_report();
  report_seconds_ = watch.seconds();
  since_report_ = {};
}

// The first game's shard appears first, and so shows that the iteration's size is settled.
void Trainer::play_and_publish(int iteration, const std::function<void(Helpers&)>& meanwhile) {
  std::deque<Model> models;
  std::vector<ShardOrder> orders;
  for (const TrainedGame& trained : games_) {
    models.push_back(run_.checkpoint().model.transferred_to(trained.game.rules()));
    orders.push_back({trained.game, config_, models.back(), iteration});
  }
  const std::vector<PlayedShard> played = play_shards(
      orders, {order_.threads, order_.remote, meanwhile, &*progress_, first_.crew.in_batches},
      in_time_);
  for (std::size_t index = 0; index < played.size(); ++index) {
    games_[index].folder.publish_shard(played[index].shard);
    games_[index].next_shard_seconds = played[index].seconds;
  }
}

Checkpoint Trainer::learn(int iteration, Rows& rows, Helpers& helpers) {
  const Stopwatch watch;
  const LearnerConfig& training = config_.training;
  std::vector<const ReplayWindow*> windows;
  double wanted_samples = 0;
  for (std::size_t index = 0; index < games_.size(); ++index) {
    rows[index].shard = ShardMetrics::of(games_[index].add_to_window(iteration));
    wanted_samples += training.reuse * static_cast<double>(rows[index].shard.positions);
    windows.push_back(&games_[index].window);
  }
  MixedBatch batch(std::move(windows), training.batch_size);
  const int steps = batch.has_nothing_to_draw()
                        ? 0
                        : static_cast<int>(std::ceil(wanted_samples / training.batch_size));

  Rng rng(derive_seed(config_.seed, SeedUse::kBatches, iteration));
  std::vector<double> batches(games_.size());  // How many each game's samples would fill.
  for (int step = 0; step < steps; ++step) {
    in_time_.throw_if_stopped();
    const auto parts = batch.draw(rng);
    rows[0].learning_rate = learning_rate(config_, iteration, static_cast<double>(step) / steps,
                                          run_.checkpoint().steps + step);
    const std::vector<Losses> losses = learner_->step(parts, rows[0].learning_rate, helpers);
    for (std::size_t index = 0; index < games_.size(); ++index) {
      if (!std::isfinite(losses[index].policy + losses[index].value)) report_divergence(iteration);
      rows[index].policy_loss += losses[index].policy;
      rows[index].value_loss += losses[index].value;
      batches[index] += static_cast<double>(parts[index].size()) / training.batch_size;
    }
  }
  for (std::size_t index = 0; index < games_.size(); ++index) {
    if (batches[index] == 0) continue;
    rows[index].policy_loss /= batches[index];
    rows[index].value_loss /= batches[index];
  }
  rows[0].samples = std::int64_t{steps} * training.batch_size;

  Checkpoint learned = checked(learner_->snapshot(), rows);
  rows[0].training_seconds = watch.seconds();
  return learned;
}

double Trainer::drill_last(Checkpoint& learned, Rows& rows) {
  MetricsRow& row = rows[0];
  constexpr double kLeastSeconds = 2;  // A run of a moment still gets a drill.
  const double run_seconds =
      MetricsTotals::of(read_metrics(run_.paths().metrics())).seconds + row.seconds;
  const double most_seconds =
      config_.drill.seconds > 0 ? config_.drill.seconds : std::max(run_seconds, kLeastSeconds);
  const Stopwatch watch;
  const DrillResult result = drill({first_.game, config_, first_.window, run_.paths().drill(),
                                    most_seconds, order_.threads, first_.on_device()},
                                   learned, in_time_);
  row.drill_proved = result.proved;
  row.drill_seconds = result.earlier_seconds + watch.seconds();
  row.training_seconds += row.drill_seconds;
  if (result.drilled) {
    row.samples += (result.drilled->steps - learned.steps) * config_.training.batch_size;
    learned = checked(*result.drilled, rows);
  }
  return result.earlier_seconds;
}

Checkpoint Trainer::checked(Checkpoint learned, Rows& rows) const {
  if (!learned.is_finite()) report_divergence(rows[0].iteration);
  learned.next_shard_microseconds = 0;
  learned.model.iteration = rows[0].iteration;
  for (std::size_t index = 0; index < games_.size(); ++index)
    games_[index].check_and_measure(learned.model, rows[index]);
  return learned;
}

void Trainer::measure_strength(const Model& model, MetricsRow& row) const {
  const Stopwatch watch;
  try {
    const auto most_seconds = timetable_ != nullptr && !order_.is_compared
                                  ? std::optional(timetable_->seconds_for_evaluation(config_))
                                  : std::nullopt;
    row.strength = measure(
        {first_.game, config_, order_.agents, graded_, first_.crew, most_seconds}, model, in_time_);
    row.measured_agent =
        measured_agent(first_.game, config_, model, config_.evaluation.simulations).spec;
  } catch (const Stopped&) {
    if (order_.is_compared) throw;
    monitor_.note(fmt::format("iteration {} is kept without its evaluation", row.iteration));
  }
  row.evaluation_seconds += watch.seconds();
}

}  // namespace qubic
