#include "train/run/inspection.h"

#include <charconv>

#include "engine/notation/notation.h"
#include "mcts/model_files/model_file.h"
#include "support/system/locks.h"
#include "train/rating/rater.h"
#include "train/rating/run_ratings.h"
#include "train/stored_run/metrics.h"

namespace qubic {
namespace {

Json describe_model(std::string_view kind, const Model& model) {
  Json summary{{"kind", kind},
               {"game", model.rules.name()},
               {"iteration", model.iteration},
               {"architecture", architecture_of(model)}};
  if (!model.custom) summary.update({{"width", model.shape.width}, {"blocks", model.shape.blocks}});
  summary.update({{"weights", model.custom ? model.custom->count : std::ssize(model.weights)},
                  {"hash", fmt::format("{:016x}", model.hash())}});
  return summary;
}

Json describe_shard(const Shard& shard) {
  Json summary{{"kind", "shard"},
               {"game", shard.rules.name()},
               {"iteration", shard.iteration},
               {"model_iteration", shard.model_iteration},
               {"model_hash", fmt::format("{:016x}", shard.model_hash)}};
  summary.update(ShardMetrics::of(shard).to_json());
  return summary;
}

}  // namespace

Json inspect_file(const Path& path) {
  const std::string bytes = read_file(path, Hdf5Reader::kLargestFile);
  const std::string format =
      with_origin(path.string(), [&] { return Hdf5Reader(bytes).text("format"); });
  // A model is small, and `load_any_model` knows its size limit.
  if (format != kShardFormat.name && format != kCheckpointFormat.name)
    return describe_model("model", load_any_model(path));
  return with_origin(path.string(), [&] {
    return format == kShardFormat.name
               ? describe_shard(decode_shard(bytes))
               : describe_model("checkpoint", decode_checkpoint(bytes).model);
  });
}

Json inspect_run(const RunPaths& run, int threads, const Monitor& monitor) {
  Json summary{{"kind", "run"}, {"training_now", DirectoryLock::is_held(run.root)}};
  std::vector<std::string> problems;
  const auto check = [&](auto read) {
    try {
      read();
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  };
  std::optional<TrainingConfig> config;
  check([&] { summary["iterations_planned"] = config.emplace(run.read_config()).iterations; });
  if (config && config->has_custom_network) summary["network"] = config->network_name;
  // Without a config, the other files can only be checked each by itself.
  const auto read_model = [&](const Path& file) {
    return config ? read_model_of_run(file, *config) : load_any_model(file);
  };
  check([&] {
    if (!config) return static_cast<void>(load_checkpoint(run.checkpoint()));
    run.check_not_past(*config, run.read_checkpoint(*config).model.iteration);
  });
  if (config && std::filesystem::exists(run.graded_positions()))
    check([&] { run.read_graded_positions(*config); });
  check([&] { summary.update(describe_model("run", read_model(run.model()))); });
  const int done = summary.value("iteration", 0);
  const auto check_each = [&](const Path& folder, auto read) {
    const std::vector<Path> files = files_in(folder, ".h5");
    for (const Path& file : files) {
      monitor.throw_if_stopped();
      // A live run may delete old shards.
      if (std::filesystem::exists(file)) check([&] { read(file); });
    }
    return files.size();
  };
  const auto check_metrics = [&](const RunPaths& game, auto describe) {
    check([&] {
      const std::vector<MetricsRow> rows = read_metrics(game.metrics());
      describe(rows);
      if (std::ssize(rows) < done)
        throw InputError("{}: it has {} rows for {} iterations", game.metrics().string(),
                         rows.size(), done);
    });
  };
  const auto check_shards = [&](const RunPaths& game) {
    if (done > 0 && summary["training_now"] == false && !std::filesystem::exists(game.shard(done)))
      problems.push_back(game.shard(done).string() + ": the newest shard is missing");
    return check_each(game.games(), [&](const Path& file) {
      int iteration = 0;
      const std::string digits = file.stem();
      std::from_chars(digits.data(), digits.data() + digits.size(), iteration);
      return config && file == game.shard(iteration) ? game.read_shard(*config, iteration)
                                                     : load_shard(file);
    });
  };
  check_metrics(run, [&](const auto& rows) { summary.update(MetricsTotals::of(rows).to_json()); });
  summary["saved_models"] = check_each(run.models(), read_model);
  summary["shards"] = check_shards(run);
  for (const RunPaths& game : config ? run.for_each_game(*config) : std::vector<RunPaths>()) {
    if (!game.also_game) continue;
    check_metrics(game, [&](const auto& rows) {
      summary["also_games"].push_back(
          game_summary(*game.also_game, rows, game.read_strength(done)));
    });
    check_shards(game);
  }
  // Only a sound run is worth rating now.
  check([&] {
    summary.update(ratings_json(problems.empty() ? strength_of_run(run, threads, monitor)
                                                 : run.read_strength(done)));
  });
  summary["problems"] = problems;
  return summary;
}

Json inspect_game(const Path& shard_path, std::int64_t number) {
  const Shard shard = load_shard(shard_path);
  if (number > std::ssize(shard.games))
    throw InputError("{} has only {} games", shard_path.string(), shard.games.size());
  const Game game(shard.rules);
  const SelfPlayGame& played = shard.games[number - 1];
  History history(game);
  Json turns = Json::array();
  for (const auto& [move, target] : played.turns) {
    history.play(move);
    turns.push_back({{"move", format_move(game, move)}});
    if (target)
      turns.back().update({{"policy", target->policy.by_move()[move]},
                           {"value", target->chances.value()},
                           {"proved", target->proved}});
  }
  return {{"kind", "game"},
          {"game", game.name()},
          {"first_player_outcome", format_value(played.first_player_outcome)},
          {"moves", format_moves(game, history.moves())},
          {"position", format_position(game, history.position())},
          {"turns", turns}};
}

}  // namespace qubic
