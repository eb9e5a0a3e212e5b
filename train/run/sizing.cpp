#include "train/run/sizing.h"

#include <algorithm>
#include <cmath>

#include "support/core/error.h"

namespace qubic {
namespace {

struct Trial {
  double games = 0;  // In each of the run's games.
  double positions = 0;
  double simulations = 0;
  double seconds = 0;
};

Trial try_self_play(const TrainingConfig& config, const Model& model, int games,
                    const ShardCrew& crew, const Monitor& monitor) {
  Trial trial{static_cast<double>(games)};
  for (const Rules& rules : config.all_games()) {
    const Game game(rules);
    const Model own = model.transferred_to(rules);
    const Stopwatch watch;
    const Shard shard = play_shard({game, config, own, 0, {0, games}}, crew, monitor).shard;
    trial.seconds += watch.seconds();
    trial.positions += static_cast<double>(shard.positions());
    trial.simulations += static_cast<double>(shard.simulations);
  }
  return trial;
}

// The games that there is time to play and learn from, by the speed of a trial.
double affordable_games(const TrainingConfig& config, const Model& model,
                        const Timetable& timetable, const ShardCrew& crew, const Monitor& monitor) {
  constexpr double kSampleInSimulations = 3;  // What it costs to learn from a position once.
  const double trial_seconds = std::min(0.5, 0.01 * timetable.seconds());
  const Monitor in_time = monitor.also_stopping_after(timetable.seconds() / 3);
  // Batches of a few games say little of the speed of full ones.
  const int games_for_batches =
      std::min(static_cast<int>(timetable.seconds()), kGamesThatFillBatches);
  const int fewest_games = std::max(crew.threads, crew.in_batches ? games_for_batches : 1);
  Trial trial;
  const bool is_in_time = finishes_in_time(monitor, [&] {
    for (int games = fewest_games;
         trial.seconds < trial_seconds && games <= SelfPlayConfig::kMostGames; games *= 2)
      trial = try_self_play(config, model, games, crew, in_time);
  });
  if (!is_in_time) {
    throw InputError(
        "{:g} seconds are too few for this config: one game takes over a third of them. Allow more "
        "time, or lower self_play.simulations",
        timetable.seconds());
  }
  const double learning = config.training.reuse * kSampleInSimulations * trial.positions /
                          std::max(trial.simulations + trial.positions, 1.0);
  return std::max(1.0, timetable.seconds_left_to_train(config) * trial.games /
                           (trial.seconds * (1 + learning)));
}

// More iterations pass what is learned on sooner, and each has a fixed cost. The shipped configs
// lie near this rule.
double games_an_iteration(const TrainingConfig& config, double all_games) {
  return std::sqrt(all_games / static_cast<double>(1 + config.also_games.size())) / 0.6;
}

// The replay window is held in memory, and games on a large board are long.
int most_games_in_window(const TrainingConfig& config) {
  int cells = 0;
  for (const Rules& rules : config.all_games()) cells += rules.cell_count();
  return 4'000'000 / cells;
}

struct Stretch {
  int iterations;
  int games;
};

Stretch divide(double games, double seconds, double wanted_each, int most_iterations) {
  constexpr double kFewestIterations = 10;  // The timetable needs some to correct its course.
  // Each iteration waits for the disk, however few its games. The trial does not see that.
  constexpr double kLeastSecondsEach = 0.2;
  constexpr double kMostEach = SelfPlayConfig::kMostGames / 4.0;
  const double iterations = std::max({std::min(games / wanted_each, seconds / kLeastSecondsEach),
                                      games / kMostEach, std::min(kFewestIterations, games)});
  const auto whole =
      static_cast<int>(std::clamp<double>(std::round(iterations), 1, std::max(1, most_iterations)));
  return {whole, static_cast<int>(std::clamp(std::round(games / whole), 1.0, kMostEach))};
}

// `games` is how many the usual network could play. A small board has no use for a larger one.
NetworkShape network_for(const Rules& rules, double games, NetworkShape usual) {
  constexpr int kSmallBoard = 27;
  constexpr double kGamesForDepth = 1500;
  constexpr double kGamesForWidth = 50'000;
  if (rules.cell_count() <= kSmallBoard) return usual;
  usual.blocks = games < kGamesForDepth ? 3 : 5;
  usual.width = games < kGamesForWidth ? 16 : 32;
  return usual;
}

}  // namespace

Sizing Sizing::read(double seconds, const Settings& settings) {
  if (!(seconds >= 1 && seconds <= 1e7))
    throw InputError("expected from 1 second to 115 days, got {:g} seconds", seconds);
  for (const char* key : {"iterations", "self_play.games"}) {
    if (settings.is_assigned(key))
      throw InputError(
          "a run that is sized by time chooses {} itself; leave out either the time or that key",
          key);
  }
  Sizing sizing{seconds};
  for (const char* key : {"training.window", "evaluation.every", "drill.seconds"}) {
    if (settings.is_assigned(key)) sizing.named_keys.insert(key);
  }
  if (settings.has("network.width") || settings.has("network.blocks"))
    sizing.named_keys.insert("network");
  return sizing;
}

TrainingConfig Sizing::with_sizes_of(const TrainingConfig& stored, TrainingConfig config) const {
  config.iterations = stored.iterations;
  config.self_play.games = stored.self_play.games;
  config.schedule = stored.schedule;
  if (!named_keys.contains("training.window")) config.training.window = stored.training.window;
  if (!named_keys.contains("evaluation.every")) config.evaluation.every = stored.evaluation.every;
  if (!named_keys.contains("drill.seconds")) config.drill.seconds = stored.drill.seconds;
  if (!named_keys.contains("network")) {
    config.network.width = stored.network.width;
    config.network.blocks = stored.network.blocks;
  }
  return config;
}

bool Sizing::is_under_way(const RunDirectory& run) const {
  const std::optional<Conclusion>& conclusion = run.strength().conclusion;
  return run.config().schedule.seconds == seconds &&
         !(conclusion && conclusion->iteration == run.config().iterations);
}

TrainingConfig Sizing::for_new_run(TrainingConfig config, const Timetable& timetable,
                                   const ShardCrew& crew, const Monitor& monitor) const {
  const auto try_speed = [&] {
    return affordable_games(config, config.first_model(), timetable, crew, monitor);
  };
  double games = try_speed();
  if (!named_keys.contains("network") && config.start_from.empty() && !config.has_custom_network) {
    const NetworkShape tried = std::exchange(
        config.network, network_for(Rules::parse(config.game), games, config.network));
    if (config.network != tried) games = try_speed();
  }

  const Stretch stretch =
      divide(games, seconds, games_an_iteration(config, games), TrainingConfig::kMostIterations);
  // Keys that count iterations keep their share of the run.
  const auto scaled = [&, before = std::max(config.iterations, 1)](int count) {
    return static_cast<int>(std::clamp<std::int64_t>(
        (std::int64_t{count} * stretch.iterations + before - 1) / before, 1, stretch.iterations));
  };
  if (!named_keys.contains("training.window"))
    config.training.window =
        std::min(scaled(config.training.window),
                 std::clamp(most_games_in_window(config) / stretch.games, 1, 10'000));
  if (!named_keys.contains("evaluation.every") && config.evaluation.every > 0)
    config.evaluation.every = scaled(config.evaluation.every);
  if (!named_keys.contains("drill.seconds") && config.drill.rounds > 0)
    config.drill.seconds = timetable.seconds_for_drill();
  config.iterations = stretch.iterations;
  config.self_play.games = stretch.games;
  config.schedule = {seconds};
  return config;
}

TrainingConfig Sizing::for_going_on(const RunDirectory& run, const Timetable& timetable,
                                    const ShardCrew& crew, const Monitor& monitor) const {
  TrainingConfig config = run.config();
  const int done = run.checkpoint().model.iteration;
  int played = done;  // A stopped run has played ahead of its learning.
  while (std::filesystem::exists(run.paths().shard(played + 1))) ++played;

  const double games = affordable_games(config, run.checkpoint().model, timetable, crew, monitor);
  const auto earlier_games = static_cast<double>(config.games_in(1, played));
  const double wanted_each = std::max(
      earlier_games / std::max(played, 1),
      std::min<double>(games_an_iteration(config, earlier_games + games),
                       std::max(1, most_games_in_window(config) / config.training.window)));
  const Stretch stretch =
      divide(games, seconds, wanted_each, TrainingConfig::kMostIterations - played);

  std::map<int, int>& changes = config.schedule.games.values;
  changes.erase(changes.upper_bound(played), changes.end());
  changes[played + 1] = stretch.games;
  std::map<int, int>& ends = config.schedule.ends.values;
  if (done > 0) ends[done] = config.end_seen_from(done);
  ends.erase(ends.upper_bound(done), ends.end());
  if (!named_keys.contains("drill.seconds") && config.drill.rounds > 0)
    config.drill.seconds = timetable.seconds_for_drill();
  config.iterations = played + stretch.iterations;
  config.schedule.seconds = seconds;
  return config;
}

}  // namespace qubic
