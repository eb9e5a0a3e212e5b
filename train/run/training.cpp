#include "train/run/training.h"

#include <algorithm>

#include "eval/report/results.h"
#include "eval/strength/perfect_play.h"
#include "mcts/model_files/model_file.h"
#include "support/core/text.h"
#include "train/rating/run_ratings.h"
#include "train/report/verdict.h"
#include "train/run/evaluation.h"
#include "train/run/trainer.h"

namespace qubic {
namespace {

// What was chosen for a stored run holds, also if the order comes from the config that began it.
TrainingConfig with_stored_choices(const TrainingOrder& order, TrainingConfig config,
                                   const TrainingConfig& stored) {
  if (order.sizing) return order.sizing->with_sizes_of(stored, std::move(config));
  if (config.schedule.is_empty()) config.schedule = stored.schedule;
  return config;
}

// A network that cannot play or learn must leave no run behind, or the mended one would have to go
// on from that run's weights.
void try_out(CustomNetwork& network, const Model& model) {
  const auto play = [&] {
    std::array<Evaluation, 2> answers;
    network.evaluator(*model.custom)->evaluate(std::array<Position, 2>(), answers);
  };
  play();
  const Sample sample{.policy = Policy(Game(model.rules).legal_moves({})[0])};
  network.learn(std::array{sample, sample}, /*learning_rate=*/0, /*seed=*/0);
  network.restore(*model.custom, {});
  play();
}

void note_sizes(const RunDirectory& run, const Monitor& monitor) {
  const TrainingConfig& config = run.config();
  const int done = run.checkpoint().model.iteration;
  const std::string network =
      fmt::format(", with a network of width {} and {}", config.network.width,
                  counted(config.network.blocks, "block"));
  monitor.note(
      fmt::format("sized for {}: {} of about {}{}", format_duration(config.schedule.seconds),
                  counted(config.iterations - done, done > 0 ? "more iteration" : "iteration"),
                  counted(config.games_in(config.iterations), "game"),
                  config.has_custom_network ? "" : network));
}

// The closing tournament, and for a small game an attempt at a proof.
std::optional<Standings> conclude(const Game& game, const TrainingOrder& order, RunDirectory& run,
                                  const std::optional<Timetable>& timetable, const Monitor& monitor,
                                  const Monitor& in_time) {
  const TrainingConfig& config = run.config();
  const Model& model = run.checkpoint().model;
  const EvaluationConfig& evaluation = config.evaluation;
  // A run that was cut short has no time left for the full tournament.
  const bool complete = model.iteration == config.iterations;
  const int games =
      complete ? evaluation.closing_games : std::min(evaluation.games, evaluation.closing_games);
  int simulations = complete ? evaluation.closing_simulations : evaluation.simulations;
  if (timetable) simulations = std::min(simulations, timetable->closing_simulations(config));

  StrengthRecord record = run.strength();
  const AgentFactory rated = rated_agent(game, config, model);
  const AgentFactory measured =
      measured_agent(game, config, model, simulations, order.crew().in_batches);
  record.rated_agent = rated.spec;
  Conclusion& conclusion = record.conclusion.emplace(Conclusion{model.iteration, measured.spec});
  // A custom network need not make the same move twice, so its games prove nothing.
  if (!model.custom) {
    finishes_in_time(monitor, [&] {
      conclusion.perfect_play = prove_perfect_play(game, rated, order.threads, in_time);
    });
  }
  std::optional<Standings> closing;
  if (games > 0 && !evaluation.opponents.empty()) {
    const auto most_seconds = timetable && can_be_cut_short(measured)
                                  ? std::optional(timetable->seconds_for_closing())
                                  : std::nullopt;
    closing = play_opponents(game, config, order.agents, measured, games, order.threads,
                             in_time.also_stopping_after(most_seconds));
    monitor.throw_if_stopped();
    if (!closing->finished() && !can_be_cut_short(measured)) closing.reset();
    if (closing) conclusion.matches = matches_played(*closing);
  }
  run.publish_strength(0, std::move(record));
  run.publish_report();
  return closing;
}

}  // namespace

ShardCrew TrainingOrder::crew() const {
  ShardCrew crew{threads, remote};
  if (custom != nullptr) {
    crew.in_batches = [this](const Game& /*game*/, const Model& model) {
      return custom->evaluator(*model.custom);
    };
  } else if (config.plays_with_libtorch()) {
    crew.in_batches = [this](const Game& game, const Model& model) {
      return make_reference(game, model, config.training.device);
    };
  }
  if (crew.in_batches && remote != nullptr)
    throw InputError(
        R"(several machines can share self-play only with self_play.evaluator = "own")");
  return crew;
}

TrainingConfig TrainingOrder::starting_config() const {
  TrainingConfig starting = config;
  if (custom == nullptr) return starting;
  const Model model{.rules = Rules::parse(config.game), .custom = custom->weights()};
  if (model.custom->bytes.size() > kMostCustomBytes)
    throw InputError("the network's weights are over the limit of {} MB",
                     kMostCustomBytes / kMegabyte);
  if (!RunPaths{directory}.holds_run()) try_out(*custom, model);
  starting.start = std::make_shared<Model>(model);
  return starting;
}

Json TrainingSummary::to_json(const std::string& program) const {
  const RunPaths paths{run.directory};
  Json summary{{"model", paths.model().string()},
               {"game", run.config.game},
               {"iterations", run.model.iteration}};
  summary.update(MetricsTotals::of(run.rows).to_json());
  summary.update(ratings_json(run.strength));
  for (const ReportedRun& other : run.also)
    summary["also_games"].push_back(game_summary(other.model.rules, other.rows, other.strength));
  const Path directory = paths.model().parent_path();
  const std::optional<std::string> further = command_to_train_on(run, directory, program);
  if (closing) summary["tournament"] = results_json(*closing);
  summary.update({{"verdict", verdict_on(run)},
                  {"play", command_to_play(run, directory, program)},
                  {"train_further", further ? Json(*further) : Json()},
                  {"report", paths.report().string()}});
  return summary;
}

TrainingSummary train(const TrainingOrder& order, const Monitor& monitor) {
  const Game game(order.config.game);
  constexpr double kSecondsForClosing = 1;
  const auto in_time = [&](double more) {
    return order.most_seconds ? monitor.also_stopping_after(*order.most_seconds + more) : monitor;
  };
  const Monitor in_time_to_train = in_time(0);
  const Monitor in_time_to_close = in_time(kSecondsForClosing);

  const RunPaths paths{order.directory};
  const bool is_stored = paths.holds_run();
  const ShardCrew crew = order.crew();
  TrainingConfig config = order.starting_config();
  std::optional<Timetable> timetable;
  if (order.sizing) timetable.emplace(order.sizing->seconds);
  if (is_stored) {
    config = with_stored_choices(order, config, paths.read_config());
  } else if (timetable && !order.is_compared) {
    config = order.sizing->for_new_run(config, *timetable, crew, monitor);
  }
  RunDirectory run(order.directory, config, monitor);
  if (is_stored && order.custom != nullptr && !order.is_compared &&
      run.checkpoint().model.custom != config.start->custom) {
    monitor.note(fmt::format("the network takes the weights of the run in {}, from iteration {}",
                             paths.root.string(), run.checkpoint().model.iteration));
  }
  if (is_stored && timetable) {
    if (order.sizing->is_under_way(run)) {
      timetable.reset();  // It goes on as it was written down.
    } else {
      run.change_config(order.sizing->for_going_on(run, *timetable, crew, monitor));
    }
  }
  if (timetable && !order.is_compared) note_sizes(run, monitor);

  Trainer(order, run, timetable ? &*timetable : nullptr, monitor, in_time_to_train).train();
  monitor.throw_if_stopped();
  if (order.custom != nullptr)  // It may have stopped in the middle of an iteration.
    order.custom->restore(*run.checkpoint().model.custom, run.checkpoint().custom_optimiser);
  TrainingSummary summary;
  if (!order.is_compared)
    summary.closing = conclude(game, order, run, timetable, monitor, in_time_to_close);
  summary.run = {
      directory_name(paths.root), paths.root,    run.config(), read_metrics(paths.metrics()),
      run.checkpoint().model,     run.strength()};
  summary.run.read_also_games();
  return summary;
}

}  // namespace qubic
