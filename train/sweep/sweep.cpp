#include "train/sweep/sweep.h"

#include <algorithm>

#include "migrations/migrations.h"
#include "support/core/text.h"
#include "support/system/locks.h"
#include "support/system/parallel.h"
#include "train/report/comparison_report.h"
#include "train/report/comparison_tables.h"
#include "train/report/run_report.h"
#include "train/run/training.h"
#include "train/stored_run/graded_positions.h"
#include "train/sweep/group_matches.h"

namespace qubic {
namespace {

constexpr FileFormat kSweepFormat{"qubic-sweep", 1};

Path index_of_sweep(const Path& directory) { return directory / "sweep.json"; }

Json read_index(const Path& directory) {
  const std::string text = read_file(index_of_sweep(directory), 64 * kMegabyte);
  return reading_json(index_of_sweep(directory).string(), [&] {
    Json index = parse_json_object(text);
    expect_format(index, kSweepFormat);
    return index;
  });
}

// With the runs' paths from the sweep's directory, which can then be moved.
void write_index(const Path& directory, Comparison comparison) {
  for (RunGroup& group : comparison.groups) {
    for (ReportedRun& run : group.runs) run.directory = run.name;
  }
  Json index{{"format", kSweepFormat.name}, {"version", kSweepFormat.version}};
  index.update(comparison_json(comparison));
  publish_file(index_of_sweep(directory), kStateOfAJob, json_document(index));
}

ReportedRun read_run(const Path& directory, const Path& within) {
  ReportedRun run = ReportedRun::read({directory / within});
  run.name = within.string();
  return run;
}

GroupMatch stored_match(Json stored) {
  upgrade_sweep_match(stored);
  GroupMatch match{.groups = stored.at("groups"), .games = stored.at("games")};
  for (const double score : stored.at("seed_scores")) {
    const Json& bounds = stored.at("seed_score_intervals").at(match.scores.size());
    match.scores.push_back({score, {bounds.at(0), bounds.at(1)}});
  }
  return match;
}

// Python runs one network at a time, so beside one of those every run has the machine to itself.
int runs_at_once(const SweepOrder& order) {
  const auto& [groups, seeds] = order.plan;
  const auto is_custom = [](const SweepPlan::Group& group) {
    return group.config.has_custom_network;
  };
  if (std::ranges::any_of(groups, is_custom)) return 1;
  return std::min(order.threads, static_cast<int>(groups.size()) * seeds);
}

int threads_of_a_run(const SweepOrder& order) { return order.threads / runs_at_once(order); }

// A group's runs get the same iterations, so that their curves can be averaged. Each then keeps to
// the time by the number of its games.
void size_group(const SweepOrder& order, SweepPlan::Group& group, const Monitor& monitor) {
  const Sizing& sizing = *group.sizing;
  for (int seed = 0; seed < order.plan.seeds; ++seed) {
    const RunPaths stored{order.directory / group.directory_for(seed)};
    if (!stored.holds_run()) continue;
    group.config = sizing.with_sizes_of(stored.read_config(), group.config);
    group.config.schedule = {sizing.seconds};
    return;
  }
  const SweptRun trial(order, group.config, threads_of_a_run(order));
  group.config = sizing.for_new_run(trial.order.starting_config(), Timetable(sizing.seconds),
                                    trial.order.crew(), monitor);
}

// Before any work, so that a sweep never mixes runs of two configs.
void check_runs_fit(const SweepOrder& order) {
  for (const SweepPlan::Group& group : order.plan.groups) {
    for (int seed = 0; seed < order.plan.seeds; ++seed) {
      const RunPaths run{order.directory / group.directory_for(seed)};
      if (!run.holds_run()) continue;
      run.check_fits(group.config_for(seed), [](const std::string& key) {
        return !key.starts_with("storage.") && key != "schedule.games";
      });
    }
  }
}

// Runs go side by side, and each gets the same number of threads, so that their times compare.
// Returns why each failed, if it did, in the order of seeds and then groups.
std::vector<std::optional<std::string>> train_all(const SweepOrder& order,
                                                  const std::vector<TestPosition>& graded,
                                                  const Monitor& monitor) {
  const auto& [groups, seeds] = order.plan;
  const std::size_t runs = groups.size() * seeds;
  std::int64_t games = 0;
  for (const SweepPlan::Group& group : groups)
    games += seeds * group.config.games_in(1, group.config.iterations);
  ProgressMeter progress(monitor, "sweep", "games", games);
  std::vector<std::optional<std::string>> failures(runs);

  parallel_for(runs, runs_at_once(order), monitor, [&](std::size_t number, int /*thread*/) {
    const SweepPlan::Group& group = groups[number % groups.size()];
    const auto seed = static_cast<int>(number / groups.size());
    const std::string name = group.directory_for(seed);
    std::atomic<std::int64_t> counted_games = 0;
    const auto count = [&](std::int64_t done) {
      // A run that is sized by time may play more or fewer than were planned.
      done = std::min(done, group.config.games_in(1, group.config.iterations));
      progress.advance(done - counted_games.exchange(done));
    };
    const Monitor of_run({.should_stop = [&] { return monitor.should_stop(); },
                          .on_progress =
                              [&](const Progress& part) {
                                if (part.stage == "training") count(part.done);
                              },
                          .on_note =
                              [&](std::string_view note) {
                                if (!note.starts_with("iteration ")) monitor.note(note);
                              }});
    try {
      SweptRun run(order, group.config_for(seed), threads_of_a_run(order));
      run.order.directory = order.directory / name;
      run.order.graded = graded;
      run.order.sizing = group.sizing;
      const TrainingSummary summary = train(run.order, of_run);
      monitor.note(fmt::format("{} is done, in {}", name,
                               format_duration(MetricsTotals::of(summary.run.rows).seconds)));
    } catch (const Failure& failure) {
      failures[number] = fmt::format("{} is left out: {}", name, failure.what());
    }
    count(group.config.games_in(1, group.config.iterations));
  });
  return failures;
}

}  // namespace

Json SweepResult::to_json() const {
  Json json = comparison_json(comparison);
  json["failures"] = failures;
  json["report"] = report.string();
  return json;
}

SweepResult sweep(SweepOrder order, const Monitor& monitor) {
  const Path& directory = order.directory;
  const auto& [groups, seeds] = order.plan;
  const bool is_new = !holds_sweep(directory);
  if (is_new) {
    DirectoryLock::require_unused(directory, "sweep");
  } else {
    read_index(directory);
  }
  const DirectoryLock lock(directory);
  lock.warn_if_unguarded(monitor);
  for (SweepPlan::Group& group : order.plan.groups) {
    if (group.sizing) size_group(order, group, monitor);
  }
  check_runs_fit(order);
  require_room_for_comparison(directory);
  require_replaceable(directory / "report.html", kTrainingReport);
  if (is_new) write_index(directory, {});

  const Game game(groups[0].config.game);
  const std::vector<TestPosition> graded =
      graded_positions(game, groups[0].config, {directory}, order.threads, monitor);
  const auto failures = train_all(order, graded, monitor);

  SweepResult result{.report = directory / "report.html"};
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const SweepPlan::Group& group = groups[index];
    RunGroup trained{group.settings.empty() ? "all runs" : name_of(group.settings), group.settings};
    for (int seed = 0; seed < seeds; ++seed) {
      if (const auto& failure = failures[seed * groups.size() + index]) {
        result.failures.push_back(*failure);
      } else {
        trained.runs.push_back(read_run(directory, group.directory_for(seed)));
      }
    }
    result.comparison.groups.push_back(std::move(trained));
  }
  result.comparison.matches = play_group_matches(game, result.comparison.groups, order, monitor);
  write_index(directory, result.comparison);
  export_comparison(result.comparison, directory);
  publish_file(result.report, kTrainingReport, comparison_report(result.comparison));
  return result;
}

bool holds_sweep(const Path& directory) {
  return std::filesystem::exists(index_of_sweep(directory));
}

RunPaths any_run_of_sweep(const Path& directory) {
  std::error_code unreadable;
  if (!holds_sweep(directory)) return {directory};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(directory, unreadable)) {
    if (entry.is_directory() && RunPaths{entry.path()}.holds_run()) return {entry.path()};
  }
  return {directory};
}

Comparison read_sweep(const Path& directory) {
  const Json index = read_index(directory);
  return reading_json(index_of_sweep(directory).string(), [&] {
    Comparison comparison;
    for (const Json& stored : index.at("groups")) {
      RunGroup& group = comparison.groups.emplace_back(RunGroup{stored.at("name")});
      for (const auto& [key, value] : stored.at("settings").items())
        group.settings.emplace_back(key, value.dump());
      if (group.settings.size() != comparison.groups[0].settings.size())
        throw InputError("damaged: its groups vary different keys");
      for (const std::string run : stored.at("runs"))
        group.runs.push_back(read_run(directory, run));
    }
    if (comparison.groups.empty()) throw InputError("the sweep has not ended; repeat its command");
    for (const Json& stored : index.at("matches")) {
      const GroupMatch match = stored_match(stored);
      if (match.scores.empty() || std::ranges::max(match.groups) >= comparison.groups.size())
        throw InputError("damaged: a match has no scores, or no such group");
      comparison.matches.push_back(match);
    }
    return comparison;
  });
}

}  // namespace qubic
