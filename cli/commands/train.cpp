#include "cli/commands/train.h"

#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "eval/report/results.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string summary_text(const TrainingConfig& config, const TrainingSummary& summary) {
  const MetricsTotals& totals = summary.totals;
  std::string text =
      fmt::format("This {} run has done {} in {}: {} games, {} positions.\n\n", config.game,
                  counted(summary.iterations, "iteration"), format_duration(totals.seconds),
                  with_commas(totals.games), with_commas(totals.positions));
  if (!summary.closing) return text;
  return text + fmt::format("Measured as {}, from openings {}:\n\n{}\n",
                            summary.closing->agents()[0].spec,
                            printable(config.evaluation.openings), results_text(*summary.closing));
}

}  // namespace

RunSource find_run(const Arguments& arguments) {
  const ShippedConfigs shipped{shipped_directory("configs")};
  if (!arguments.operands().empty()) return RunSource::named(arguments.operands()[0], shipped);
  if (!arguments.has("game")) throw InputError("name a CONFIG or a RUN_DIRECTORY, or give --game");
  return RunSource::for_game(arguments.rules(), shipped);
}

Settings training_settings(const Arguments& arguments, const RunSource& source) {
  Settings settings = source.settings();
  for (const std::string& assignment : arguments.all("set")) settings.assign(assignment, "--set");
  if (const auto game = arguments.text("game")) settings.assign("game", *game, "--game");
  if (const auto seed = arguments.seed()) settings.assign("seed", *seed, "--seed");
  return settings;
}

void lead_training(const Arguments& arguments, const Context& context, const TrainingHost& host) {
  const RunSource source = find_run(arguments);
  const std::optional<double> minutes = arguments.real("minutes", 0.001, 1e6);
  Settings settings = training_settings(arguments, source);
  TrainingOrder order{.config = TrainingConfig::read(settings, context.agents),
                      .directory = arguments.text("out").value_or(source.directory),
                      .agents = context.agents,
                      .threads = arguments.threads(),
                      .most_seconds = minutes ? std::optional(60 * *minutes) : std::nullopt,
                      .remote = host.remote};
  if (const std::string& device = order.config.training.device; order.config.needs_libtorch()) {
    order.make_reference =
        with_origin(settings.origin("training.device"), [&] { return host.open_device(device); });
  }
  const TrainingSummary summary = train(order, context.monitor);
  if (summary.iterations < order.config.iterations) {
    context.monitor.note(
        fmt::format("time is up after iteration {} of {}; the same command goes on from there",
                    summary.iterations, order.config.iterations));
  }
  const std::string play = launcher() + " " + summary.words_to_play();
  Json json = summary.to_json();
  json["play"] = play;
  fmt::print("{}", arguments.json() ? json_line(json)
                                    : fmt::format("{}Play it with:\n  {}\n",
                                                  summary_text(order.config, summary), play));
}

Command train_command() {
  return {"train",
          "Train an agent by self-play, or resume a run",
          {"[CONFIG|RUN_DIRECTORY]", 0, 1},
          {{"out", "DIR", "the run's directory (default: runs/ and the config's or game's name)"},
           {"set", "KEY=VALUE", "override one config key; may be repeated", true},
           {"minutes", "M", "stop after this long; the same command goes on later"},
           kGameFlag,
           kSeedFlag,
           kThreadsFlag,
           kJsonFlag}};
}

}  // namespace qubic
