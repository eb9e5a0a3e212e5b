// Games from an outside network, and shards as arrays.

#include "python/native/arrays.h"
#include "python/native/players.h"
#include "train/stored_run/examples.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/stored_run.h"

namespace qubic {
namespace {

std::string call_self_play(py::handle context, const SharedGame& game, const py::function& function,
                           const Keywords& keywords, int iteration, int batch,
                           const std::optional<std::string>& out) {
  Call call(context.attr("display"));
  PythonEvaluator evaluator(call, *game, function);
  return json_line(call.run([&](const Monitor& monitor) {
    Settings settings;
    for (const auto& [key, value] : keywords) settings.assign(key, value, key);
    const TrainingConfig config = TrainingConfig::read_keys(settings);
    if (out) {
      refuse_file_of_a_run(*out);
      require_replaceable(*out, kShardFile);
    }
    const Stopwatch watch;
    const auto [shard, batches] =
        play_batched({*game, config, iteration, batch}, evaluator, monitor);
    Json json = ShardMetrics::of(shard).to_json();
    json.update({{"batches", batches},
                 {"batch_fill", batches == 0 ? 0
                                             : static_cast<double>(shard.evaluations) /
                                                   static_cast<double>(batches * batch)},
                 {"seconds", watch.seconds()}});
    if (out) publish_file(*out, kShardFile, encode_shard(shard));
    return json;
  }));
}

py::dict call_load_positions(py::handle context, const std::vector<std::string>& paths,
                             double outcome_weight, std::optional<std::uint64_t> symmetry_seed) {
  const Examples examples = Call(context.attr("display")).run([&](const Monitor& monitor) {
    return load_examples({paths.begin(), paths.end()}, {outcome_weight, symmetry_seed}, monitor);
  });
  const Game game(examples.rules);
  Floats policy({std::ssize(examples.policies), py::ssize_t{game.move_count()}});
  std::fill_n(policy.mutable_data(), policy.size(), 0);
  for (py::ssize_t row = 0; row < policy.shape(0); ++row) {
    for (const auto [move, share] : examples.policies[row].shares())
      *policy.mutable_data(row, move.index()) = share;
  }
  return py::dict(py::arg("planes") = planes_of(game, examples.positions),
                  py::arg("legal") = legal_moves_of(game, examples.positions),
                  py::arg("policy") = policy, py::arg("value") = chances_array(examples.targets),
                  py::arg("search_value") = chances_array(examples.estimates));
}

}  // namespace

void bind_self_play(py::module_& module) {
  module.def("self_play", call_self_play).def("load_positions", call_load_positions);
}

}  // namespace qubic
