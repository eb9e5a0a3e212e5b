// The qubic-train program, which `qubic train` becomes.

#include <malloc.h>

#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "cli/program.h"
#include "eval/report/results.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"
#include "train/cluster/mpi_transport.h"
#include "train/run/stored_run.h"
#include "train/run/training.h"
#include "train/torch/torch_learner.h"

namespace qubic {
namespace {

// LibTorch frees and allocates large tensors at every step. Left alone, glibc hands each one back
// to the kernel.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 * kMegabyte);
  mallopt(M_TRIM_THRESHOLD, 256 * kMegabyte);
}

struct RunSource {
  std::optional<Path> config;
  Path directory;
};

// A run's directory and its config.toml both mean that run. Any other config has its run in runs/.
RunSource find_run(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    if (!arguments.has("game"))
      throw InputError("name a CONFIG or a RUN_DIRECTORY, or give --game");
    const std::string name = arguments.rules().file_name();
    return {find_shipped_config(name), Path("runs") / name};
  }
  const std::string& operand = arguments.operands()[0];
  const RunPaths named{operand};
  if (named.holds_run() && !find_shipped_config(operand)) return {named.config(), named.root};
  const Path config = find_config(operand);
  const RunPaths beside{config.has_parent_path() ? config.parent_path() : "."};
  if (config.filename() == beside.config().filename() && beside.holds_run())
    return {config, beside.root};
  return {config, "runs" / config.stem()};
}

TrainingConfig config_from(const Arguments& arguments, const AgentRegistry& agents,
                           const std::optional<Path>& path) {
  Settings settings = path ? Settings::load(*path) : Settings();
  for (const std::string& assignment : arguments.all("set")) settings.assign(assignment, "--set");
  if (const auto game = arguments.text("game")) settings.assign("game", *game, "--game");
  if (const auto seed = arguments.seed()) settings.assign("seed", *seed, "--seed");
  TrainingConfig config = TrainingConfig::read(settings, agents);
  with_origin(settings.origin("training.device"),
              [&] { TorchLearner::check_device(config.training.device); });
  return config;
}

std::string command_to_play(const Rules& rules, const Path& run) {
  const std::string game_flag = rules == Rules() ? "" : " --game " + shell_word(rules.name());
  return fmt::format("{} play{} --agent {}", launcher(), game_flag,
                     shell_word("model:file=" + Spec::quote_value(run.string())));
}

std::string summary_text(const TrainingConfig& config, const TrainingSummary& summary) {
  const MetricsTotals& totals = summary.totals;
  std::string text =
      fmt::format("This {} run has done {} iterations in {}: {} games, {} positions.\n\n",
                  config.game, summary.iterations, format_duration(totals.seconds),
                  with_commas(totals.games), with_commas(totals.positions));
  if (!summary.closing) return text;
  return text + fmt::format("Measured as {}, from openings {}:\n\n{}\n",
                            summary.closing->agents()[0].spec,
                            printable(config.evaluation.openings), results_text(*summary.closing));
}

void lead_training(const Arguments& arguments, const Context& context, Cluster* cluster) {
  const auto [config_path, usual_directory] = find_run(arguments);
  const std::optional<double> minutes = arguments.real("minutes", 0.001, 1e6);
  const TrainingOrder order{.config = config_from(arguments, context.agents, config_path),
                            .directory = arguments.text("out").value_or(usual_directory),
                            .agents = context.agents,
                            .make_learner = TorchLearner::make,
                            .threads = arguments.threads(),
                            .most_seconds = minutes ? std::optional(60 * *minutes) : std::nullopt,
                            .remote = cluster};
  keep_freed_memory();
  const TrainingSummary summary = train(order, context.monitor);
  if (summary.iterations < order.config.iterations) {
    context.monitor.note(
        fmt::format("time is up after iteration {} of {}; the same command goes on from there",
                    summary.iterations, order.config.iterations));
  }
  const std::string play = command_to_play(summary.rules, order.directory);
  Json json = summary.to_json();
  json["play"] = play;
  fmt::print("{}", arguments.json() ? json_line(json)
                                    : fmt::format("{}Play it with:\n  {}\n",
                                                  summary_text(order.config, summary), play));
}

void lead_ranks(const Arguments& arguments, const Context& context,
                std::unique_ptr<Transport> transport) {
  Cluster cluster(*transport, context.monitor);
  fmt::print(stderr, "self-play is shared with {}, with {} in all\n",
             counted(transport->ranks() - 1, "more rank"), counted(cluster.threads(), "thread"));
  const auto disband = [&] {
    cluster.dismiss(context.monitor);
    transport.reset();
  };
  try {
    lead_training(arguments, context, &cluster);
  } catch (const std::runtime_error&) {
    disband();  // In good order, so that mpirun passes on our exit status.
    throw;
  }
  disband();
}

ExitStatus run_train(const Arguments& arguments, const Context& context) {
  std::unique_ptr<Transport> transport = connect_to_ranks(context.monitor);
  if (!transport) {
    lead_training(arguments, context, nullptr);
  } else if (transport->rank() == 0) {
    lead_ranks(arguments, context, std::move(transport));
  } else {
    serve(*transport, arguments.threads(), context.monitor);
  }
  return ExitStatus::kDone;
}

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  return qubic::run_program([&] {
    qubic::Command command = qubic::train_command();
    command.run = qubic::run_train;
    return qubic::run_command(command, {argv + 1, argv + argc});
  });
}
