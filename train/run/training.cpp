#include "train/run/training.h"

#include <algorithm>

#include "eval/report/results.h"
#include "support/core/text.h"
#include "train/run/evaluation.h"
#include "train/run/trainer.h"

namespace qubic {

std::string TrainingSummary::words_to_play() const {
  return fmt::format(
      "play{} --agent {}", rules == Rules() ? "" : " --game " + shell_word(rules.name()),
      shell_word("model:file=" + Spec::quote_value(model_file.parent_path().string())));
}

Json TrainingSummary::to_json() const {
  Json summary{{"model", model_file.string()}, {"game", rules.name()}, {"iterations", iterations}};
  summary.update(totals.to_json());
  if (closing) summary["tournament"] = results_json(*closing);
  return summary;
}

TrainingSummary train(const TrainingOrder& order, const Monitor& monitor) {
  const TrainingConfig& config = order.config;
  const Game game(config.game);
  constexpr double kSecondsForClosing = 1;
  const auto in_time = [&](double more) {
    return order.most_seconds ? monitor.also_stopping_after(*order.most_seconds + more) : monitor;
  };
  const Monitor in_time_to_close = in_time(kSecondsForClosing);
  RunDirectory run(order.directory, config, monitor);
  Trainer(game, order, run, monitor, in_time(0)).train();
  monitor.throw_if_stopped();

  const Model& model = run.checkpoint().model;
  TrainingSummary summary{run.paths().model(), game.rules(), model.iteration,
                          MetricsTotals::of(read_metrics(run.paths().metrics()))};

  // A run that was cut short has no time left for the full tournament.
  const EvaluationConfig& evaluation = config.evaluation;
  const bool complete = model.iteration == config.iterations;
  const int games =
      complete ? evaluation.closing_games : std::min(evaluation.games, evaluation.closing_games);
  const int simulations = complete ? evaluation.closing_simulations : evaluation.simulations;
  if (games > 0 && !order.is_compared && !evaluation.opponents.empty()) {
    summary.closing =
        play_opponents(game, config, order.agents, measured_agent(game, config, model, simulations),
                       games, order.threads, in_time_to_close);
    monitor.throw_if_stopped();
  }
  return summary;
}

}  // namespace qubic
