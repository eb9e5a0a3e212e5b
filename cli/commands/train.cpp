#include "cli/commands/train.h"

#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "eval/report/results.h"
#include "support/core/duration.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string summary_text(const Json& summary) {
  std::string text = "\n";
  for (const std::string sentence : summary["verdict"]) text += printable(sentence) + "\n";
  const auto field = [&](const char* key) { return printable(summary[key].get<std::string>()); };
  text += fmt::format("\nIts curves and tables are in {}\n", field("report"));
  if (!summary["train_further"].is_null())
    text += fmt::format("Train it further with:\n  {}\n", field("train_further"));
  return text + fmt::format("Play it with:\n  {}\n", field("play"));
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
  if (const auto duration = arguments.text("for"))
    order.sizing =
        with_origin("--for", [&] { return Sizing::read(parse_duration(*duration), settings); });
  if (const std::string& device = order.config.training.device; order.config.needs_libtorch()) {
    order.make_reference =
        with_origin(settings.origin("training.device"), [&] { return host.open_device(device); });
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
  const Json json = summary.to_json(launcher());
  fmt::print("{}", arguments.json() ? json_line(json) : summary_text(json));
}

Command train_command() {
  return {
      "train",
      "Train an agent by self-play, or resume a run",
      {"[CONFIG|RUN_DIRECTORY]", 0, 1},
      {{"out", "DIR", "the run's directory (default: runs/ and the config's or game's name)"},
       {"set", "KEY=VALUE", "override one config key; may be repeated", true},
       {"for", "DURATION",
        "size the run to end in this time: 90s, 30m, 2h. A finished run trains that much longer"},
       {"minutes", "M", "stop early, after this long; the same command goes on later"},
       kGameFlag,
       kSeedFlag,
       kThreadsFlag,
       kJsonFlag}};
}

}  // namespace qubic
