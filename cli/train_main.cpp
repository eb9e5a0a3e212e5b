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
#include "train/run/evaluation.h"
#include "train/run/metrics.h"
#include "train/run/trainer.h"

namespace qubic {
namespace {

// LibTorch frees and allocates large tensors at every step. Left alone, glibc hands each one back
// to the kernel.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 * kMegabyte);
  mallopt(M_TRIM_THRESHOLD, 256 * kMegabyte);
}

TrainingConfig config_from(const Arguments& arguments, const Path& path) {
  Settings settings = Settings::load(path);
  for (const std::string& assignment : arguments.all("set")) settings.assign(assignment);
  if (const auto game = arguments.text("game")) settings.assign("game", *game, "--game");
  if (const auto seed = arguments.seed()) settings.assign("seed", *seed, "--seed");
  TrainingConfig config = TrainingConfig::read(settings);
  with_origin(settings.origin("training.device"),
              [&] { Learner::check_device(config.training.device); });
  return config;
}

std::string command_to_play(const Game& game, const Path& run) {
  const std::string game_flag = game.rules() == Rules() ? "" : " --game " + shell_word(game.name());
  return fmt::format("{} play{} --agent {}", launcher(), game_flag,
                     shell_word("model:file=" + AgentSpec::quote_value(run.string())));
}

void print_summary(const Arguments& arguments, const Game& game, const TrainingConfig& config,
                   const RunDirectory& run) {
  const Model& model = run.checkpoint().model;
  Json summary{{"model", run.paths().model().string()},
               {"game", game.name()},
               {"iterations", model.iteration}};
  summary.update(total_metrics(read_metrics(run.paths().metrics())));
  std::string text =
      fmt::format("This {} run has done {} iterations in {}: {} games, {} positions.\n\n",
                  game.name(), model.iteration, format_duration(summary["seconds"]),
                  with_commas(summary["games"]), with_commas(summary["positions"]));

  // A run that --minutes cut short has no time left for the full tournament.
  const EvaluationConfig& evaluation = config.evaluation;
  const bool complete = model.iteration == config.iterations;
  const int games =
      complete ? evaluation.closing_games : std::min(evaluation.games, evaluation.closing_games);
  const int simulations = complete ? evaluation.closing_simulations : evaluation.simulations;
  if (games > 0 && !evaluation.opponents.empty()) {
    const Standings standings =
        play_opponents(game, config, model, games, simulations, arguments.threads());
    summary["tournament"] = results_json(standings);
    text += fmt::format("The model at {} simulations, openings {}:\n\n{}\n", simulations,
                        evaluation.openings, results_text(standings));
  }
  summary["play"] = command_to_play(game, run.paths().root);
  text += fmt::format("Play it with:\n  {}\n", summary["play"].get<std::string>());
  fmt::print("{}", arguments.json() ? json_line(summary) : text);
}

void lead_training(const Arguments& arguments, Cluster* cluster) {
  const Path config_path = find_config(arguments.operands()[0]);
  const TrainingConfig config = config_from(arguments, config_path);
  const int threads = arguments.threads();
  std::optional<double> most_seconds = arguments.real("minutes", 0.001, 1e6);
  if (most_seconds) *most_seconds *= 60;

  const Game game(config.game);
  RunDirectory run(arguments.text("out").value_or("runs" / config_path.stem()), config);
  keep_freed_memory();
  Trainer(game, config, run, threads, cluster).train(most_seconds);
  print_summary(arguments, game, config, run);
}

void lead_ranks(const Arguments& arguments, std::unique_ptr<Transport> transport) {
  Cluster cluster(*transport);
  fmt::print(stderr, "self-play is shared with {}, with {} in all\n",
             counted(transport->ranks() - 1, "more rank"), counted(cluster.threads(), "thread"));
  const auto disband = [&] {
    cluster.dismiss();
    transport.reset();
  };
  try {
    lead_training(arguments, &cluster);
  } catch (const std::runtime_error&) {
    disband();  // In good order, so that mpirun passes on our exit status.
    throw;
  }
  disband();
}

ExitStatus run_train(const Arguments& arguments) {
  std::unique_ptr<Transport> transport = connect_to_ranks();
  if (!transport) {
    lead_training(arguments, nullptr);
  } else if (transport->rank() == 0) {
    lead_ranks(arguments, std::move(transport));
  } else {
    serve(*transport, arguments.threads());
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
