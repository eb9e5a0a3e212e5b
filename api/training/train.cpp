#include "api/host/host.h"
#include "api/training/training.h"
#include "eval/report/results.h"
#include "migrations/migrations.h"
#include "support/core/duration.h"
#include "support/core/text.h"
#include "support/formats/settings_file.h"
#include "train/config/custom_keys.h"
#include "train/report/comparison_tables.h"
#include "train/run/training.h"
#include "train/stored_run/run_source.h"
#include "train/sweep/sweep.h"

namespace qubic {
namespace {

RunSource find_run(const Request& request) {
  const Host& host = *request.context.host;
  const ShippedConfigs shipped{host.shipped("configs")};
  if (request.operands.empty() && !request.has("game"))
    throw InputError("name a config or a run's directory, or give {}", request.spelt("game"));
  RunSource source = request.operands.empty() ? RunSource::for_game(request.rules(), shipped)
                                              : RunSource::named(request.operands[0], shipped);
  if (!host.networks.empty()) source.leave_config_of_game(shipped);
  return source;
}

// Lays the keys of the network that `network.name` picks over the config.
void take_keys_of_network(const Host& host, Settings& settings) {
  std::string name;
  Settings(settings).read("network.name", name);
  const auto brought = host.networks.find(name);
  if (brought == host.networks.end()) {
    if (!asks_for_custom_network(settings)) return;
    throw InputError(
        "{}: this config is of a network that is defined in Python. Give that network to "
        "qubic.train, as network=",
        settings.origin("network.custom"));
  }
  for (const auto& [key, value] : brought->second) {
    if (!settings.is_assigned(key) || key == "network.custom") settings.assign(key, value, key);
  }
}

std::optional<Sizing> sizing_of(const Request& request, const Settings& settings) {
  return request.parsed("for", [&](const std::string& duration) {
    return Sizing::read(parse_duration(duration), settings);
  });
}

// The config with the options laid over it, for going on with `stored` if that is a run.
Settings training_settings(const Request& request, const RunSource& source,
                           const RunPaths& stored) {
  Settings settings = source.settings();
  for (const std::string& assignment : request.all("set"))
    settings.assign(assignment, request.spelt("set"));
  for (const auto& [key, value] : request.config_keys) settings.assign(key, value, key);
  if (const auto game = request.text("game")) settings.assign("game", *game, request.spelt("game"));
  if (const auto seed = request.whole("seed"))
    settings.assign("seed", *seed, request.spelt("seed"));
  if (stored.holds_run()) keep_earlier_run_defaults(settings, load_settings(stored.config()));
  return settings;
}

std::string summary_text(const Json& summary) {
  std::string text = "\n";
  for (const Json& sentence : summary["verdict"])
    text += printable(sentence.get<std::string>()) + "\n";
  const auto field = [&](const char* key) { return printable(summary[key].get<std::string>()); };
  text += fmt::format("\nIts curves and tables are in {}\n", field("report"));
  if (!summary["train_further"].is_null())
    text += fmt::format("Train it further with:\n  {}\n", field("train_further"));
  return text + fmt::format("Play it with:\n  {}\n", field("play"));
}

Result run_train(const Request& request) {
  const Context& context = request.context;
  const RunSource source = find_run(request);
  const Host& host = *context.host;
  const Path directory = request.text("out").value_or(
      host.networks.empty() ? source.directory
                            : source.directory_for(host.networks.begin()->first));
  const std::optional<double> minutes = request.real("minutes");
  const RunPaths stored{directory};
  Settings settings = training_settings(request, source, stored);
  take_keys_of_network(host, settings);
  StartSources starts{host.shipped("models")};
  std::optional<TrainingConfig> begun;
  if (stored.holds_run()) begun = stored.read_config();
  if (begun && stored.holds_results()) starts.begun_with = begun->network;
  if (!source.config && host.networks.empty() && (!begun || begun->start_from == kGeneralStart)) {
    const std::optional<double> seconds =
        begun ? std::nullopt : request.parsed("for", parse_duration);
    const Rules rules = request.has("game") ? request.rules() : Rules::parse(*source.game);
    start_warm_if_it_helps(settings, rules, seconds.value_or(0));
  }
  TrainingOrder order{.config = TrainingConfig::read(settings, context.agents, starts),
                      .directory = directory,
                      .agents = context.agents,
                      .threads = request.threads(),
                      .most_seconds = minutes ? std::optional(60 * *minutes) : std::nullopt,
                      .remote = host.remote_players};
  order.sizing = sizing_of(request, settings);
  const std::unique_ptr<CustomNetwork> custom =
      order.config.has_custom_network ? host.make_custom(order.config) : nullptr;
  order.custom = custom.get();
  if (order.config.needs_libtorch()) {
    order.make_reference = with_origin(settings.origin("training.device"), [&] {
      return host.open_device(order.config.training.device);
    });
  }

  const TrainingSummary summary = train(order, context.monitor);
  if (const ReportedRun& run = summary.run; run.model.iteration < run.config.iterations) {
    context.monitor.note(
        fmt::format("time is up after iteration {} of {}; the same command goes on from there",
                    run.model.iteration, run.config.iterations));
  }
  if (summary.closing) {
    for (const std::string& note : forfeit_notes(*summary.closing))
      context.monitor.note("warning: " + note);
  }
  const Json json = summary.to_json(host.launcher);
  return {json, summary_text(json)};
}

SweepPlan sweep_plan(const Request& request, const Path& directory) {
  std::vector<Variation> variations;
  for (const std::string& text : request.all("vary"))
    variations.push_back(
        with_origin(request.spelt("vary"), [&] { return Variation::parse(text); }));
  std::vector<std::string> pinned;
  for (const std::string& text : request.all("set")) pinned.push_back(keyword(split(text, '=')[0]));
  for (const auto& [key, value] : request.config_keys) pinned.push_back(key);
  return SweepPlan::of(training_settings(request, find_run(request), any_run_of_sweep(directory)),
                       pinned, variations, request.spelt("vary"),
                       static_cast<int>(*request.whole("seeds")), request.context.agents,
                       request.context.host->shipped("models"), [&](Settings& settings) {
                         take_keys_of_network(*request.context.host, settings);
                         return sizing_of(request, settings);
                       });
}

std::string sweep_text(const SweepResult& result) {
  const Comparison& comparison = result.comparison;
  return fmt::format(
      "Means over the seeds, with 95% intervals:\n\n{}\n{}Wrote {}, beside its data and charts.\n",
      final_figures_table(comparison).text(),
      comparison.matches.empty() ? "" : group_matches_table(comparison).text() + "\n",
      printable(result.report.string()));
}

Result run_sweep(const Request& request) {
  const Path directory = *request.text("out");
  SweepOrder order{.plan = sweep_plan(request, directory),
                   .directory = directory,
                   .agents = request.context.agents,
                   .threads = request.threads(),
                   .make_custom = request.context.host->make_custom};
  for (const SweepPlan::Group& group : order.plan.groups) {
    if (group.config.needs_libtorch())
      order.make_reference = request.context.host->open_device(group.config.training.device);
  }
  const SweepResult swept = sweep(order, request.context.monitor);
  Result result{swept.to_json(), sweep_text(swept)};
  for (const std::string& failure : swept.failures) result.fail(failure);
  return result;
}

Option set_option() {
  return Option::text("set", "KEY=VALUE", "override one config key; may be repeated").repeated();
}

}  // namespace

Operation train_operation() {
  return {
      "train",
      "Train an agent by self-play, or resume a run",
      {"[CONFIG|RUN_DIRECTORY]", 0, 1},
      {Option::text("out", "DIR",
                    "the run's directory (default: runs/ and the config's or game's name)"),
       set_option(),
       Option::text(
           "for", "DURATION",
           "size the run to end in this time: 90s, 30m, 2h. A finished run trains that much longer")
           .with_keyword("duration"),
       Option::real("minutes", "M", "stop early, after this long; the same command goes on later",
                    0.001, 1e6),
       game_option(), seed_option("the seed of all random choices (default: the config's)"),
       threads_option()},
      run_train,
      /*takes_config_keys=*/true};
}

Operation sweep_operation() {
  return {
      "sweep",
      "Train settings side by side over several seeds, and compare them",
      {"[CONFIG]", 0, 1},
      {Option::text("vary", "KEY=A,B,...",
                    "a config key and its values; repeat for every combination")
           .repeated(),
       set_option(),
       Option::text("for", "DURATION", "size every run to train for this time: 90s, 30m, 2h")
           .with_keyword("duration"),
       Option::whole("seeds", "runs of each combination", 1, SweepPlan::kMostSeeds).by_default(3),
       Option::text("out", "DIR", "keep the runs and their report there; resume if it has some")
           .required(),
       game_option(), seed_option("the first seed (default: the config's)"), threads_option()},
      run_sweep,
      /*takes_config_keys=*/true};
}

}  // namespace qubic
