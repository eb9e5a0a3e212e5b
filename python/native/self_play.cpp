// Games from an outside network, and shards as arrays.

#include "python/native/arrays.h"
#include "python/native/networks.h"
#include "support/system/cores.h"
#include "train/self_play/batched_play.h"
#include "train/stored_run/examples.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/stored_run.h"

namespace qubic {
namespace {

std::string call_self_play(py::handle context, const SharedGame& game, const py::function& function,
                           const Keywords& keywords, int iteration, std::optional<int> threads,
                           const std::optional<std::string>& out) {
  Call call(context.attr("display"));
  PythonEvaluator evaluator(call, *game, hold(function));
  return json_line(call.run([&](const Monitor& monitor) {
    Settings settings;
    for (const auto& [key, value] : keywords) settings.assign(key, value, key);
    const TrainingConfig config = TrainingConfig::read_keys(settings);
    if (out) {
      refuse_file_of_a_run(*out);
      require_replaceable(*out, kShardFile);
    }
    const Stopwatch watch;
    const int games = config.self_play.games;
    const int batch = config.self_play.batch;
    ProgressMeter progress(monitor, "self-play", "games", games);
    const auto [shard, batches, rows] = play_batched(
        {*game, config, iteration, games, threads.value_or(available_cores()), &progress},
        evaluator, monitor);
    Json json = ShardMetrics::of(shard).to_json();
    json.update({{"batches", batches},
                 {"unused_guesses", rows - shard.evaluations},
                 {"batch_fill", batches == 0 ? 0
                                             : static_cast<double>(shard.evaluations) /
                                                   static_cast<double>(batches * batch)},
                 {"seconds", watch.seconds()}});
    if (out) publish_file(*out, kShardFile, encode_shard(shard));
    return json;
  }));
}

template <typename Field>
py::array_t<std::int64_t> column_of(const std::vector<Example>& rows, Field field) {
  py::array_t<std::int64_t> column(std::ssize(rows));
  std::ranges::transform(rows, column.mutable_data(), field);
  return column;
}

void add_move_values(py::dict& arrays, const Game& game, const std::vector<Example>& rows) {
  const std::array shape{std::ssize(rows), py::ssize_t{game.move_count()}};
  py::array_t<std::int32_t> visits(shape);
  Floats values(shape);
  std::fill_n(visits.mutable_data(), visits.size(), 0);
  std::fill_n(values.mutable_data(), values.size(), std::numeric_limits<float>::quiet_NaN());
  for (py::ssize_t row = 0; row < std::ssize(rows); ++row) {
    for (const auto [move, count, value] : rows[row].moves) {
      *visits.mutable_data(row, move.index()) = count;
      *values.mutable_data(row, move.index()) = value;
    }
  }
  arrays["visits"] = visits;
  arrays["move_values"] = values;
}

py::dict call_load_positions(py::handle context, const std::vector<std::string>& paths,
                             double outcome_weight, std::optional<std::uint64_t> symmetry_seed) {
  const Examples examples = Call(context.attr("display")).run([&](const Monitor& monitor) {
    return load_examples({paths.begin(), paths.end()}, {outcome_weight, symmetry_seed}, monitor);
  });
  const Game game(examples.rules);
  const std::vector<Example>& rows = examples.rows;
  std::vector<Sample> samples;
  std::vector<Chances> estimates;
  for (const Example& row : rows) {
    samples.push_back(row.sample);
    estimates.push_back(row.estimate);
  }
  py::dict arrays = arrays_of(game, samples);
  arrays["search_value"] = chances_array(estimates);
  arrays["game"] = column_of(rows, &Example::game);
  arrays["ply"] = column_of(rows, [](const Example& row) { return row.sample.position.ply(); });
  arrays["move"] = column_of(rows, [](const Example& row) { return row.played.index(); });
  arrays["outcome"] =
      column_of(rows, [](const Example& row) { return static_cast<int>(row.outcome); });
  if (examples.has_move_values) add_move_values(arrays, game, rows);
  return arrays;
}

}  // namespace

void bind_self_play(py::module_& module) {
  module.def("self_play", call_self_play).def("load_positions", call_load_positions);
}

}  // namespace qubic
