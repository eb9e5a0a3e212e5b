#include "train/stored_run/metrics.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "migrations/migrations.h"
#include "support/core/error.h"
#include "support/formats/json_lines.h"

namespace qubic {
namespace {

// The one list of the fields that every row has, for reading and for writing.
template <typename Metrics, typename Visit>
void for_each_shard_field(Metrics& shard, Visit visit) {
  visit("games", shard.games);
  visit("positions", shard.positions);
  visit("simulations", shard.simulations);
  visit("evaluations", shard.evaluations);
  visit("first_player_wins", shard.first_player.wins);
  visit("draws", shard.first_player.draws);
  visit("second_player_wins", shard.first_player.losses);
  visit("mean_plies", shard.mean_plies);
}

template <typename Row, typename Visit>
void for_each_row_field(Row& row, Visit visit) {
  visit("iteration", row.iteration);
  for_each_shard_field(row.shard, visit);
  visit("samples", row.samples);
  visit("learning_rate", row.learning_rate);
  visit("policy_loss", row.policy_loss);
  visit("value_loss", row.value_loss);
  visit("held_out_policy_loss", row.held_out_policy_loss);
  visit("held_out_value_loss", row.held_out_value_loss);
  visit("self_play_seconds", row.self_play_seconds);
  visit("training_seconds", row.training_seconds);
  visit("seconds", row.seconds);
}

struct FieldWriter {
  Json& object;

  void operator()(const char* key, const std::optional<double>& value) const {
    object[key] = value ? Json(*value) : Json();
  }
  void operator()(const std::string& key, const MeasuredShare& measured) const {
    object[key] = measured.share;
    object[key + "_interval"] = measured.interval.bounds();
  }
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void operator()(const char* key, Number value) const {
    object[key] = value;
  }
};

struct FieldReader {
  const Json& object;

  void operator()(const char* key, std::optional<double>& value) const {
    if (!object.contains(key) || !object[key].is_null()) (*this)(key, value.emplace());
  }
  void operator()(const std::string& key, MeasuredShare& measured) const {
    (*this)(key.c_str(), measured.share);
    const Json& bounds = object.at(key + "_interval");
    measured.interval = {bounds.at(0), bounds.at(1)};
  }
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void operator()(const char* key, Number& value) const {
    if (!object.contains(key) || !object[key].is_number())
      throw InputError("damaged: '{}' is missing or not a number", key);
    const double number = object[key];
    const bool whole = !std::is_integral_v<Number> || number == std::floor(number);
    // A loss can round to just under zero.
    if (!whole || number < -1e-3 ||
        number > std::min<double>(1e15, std::numeric_limits<Number>::max()))
      throw InputError("damaged: '{}' cannot be {}", key, number);
    value = object[key];
  }
};

Strength strength_from(const Json& object) {
  Strength strength;
  if (object.contains("graded_accuracy"))
    FieldReader{object}("graded_accuracy", strength.graded_accuracy.emplace());
  if (!object.contains("evaluation")) return strength;
  strength.evaluation.emplace();
  for (const Json& match : object["evaluation"]) {
    OpponentScore score{match.at("opponent")};
    FieldReader{match}("score", score.score);
    if (match.contains("forfeits")) FieldReader{match}("forfeits", score.forfeits);
    strength.evaluation->push_back(score);
  }
  return strength;
}

void add_strength(Json& object, const Strength& strength) {
  if (strength.graded_accuracy) FieldWriter{object}("graded_accuracy", *strength.graded_accuracy);
  if (!strength.evaluation) return;
  object["evaluation"] = Json::array();
  for (const auto& [opponent, score, forfeits] : *strength.evaluation) {
    Json match{{"opponent", opponent}};
    FieldWriter{match}("score", score);
    if (forfeits > 0) match["forfeits"] = forfeits;
    object["evaluation"].push_back(match);
  }
}

}  // namespace

ShardMetrics ShardMetrics::of(const Shard& shard) {
  ShardMetrics metrics{std::ssize(shard.games), shard.positions(), shard.simulations,
                       shard.evaluations};
  for (const SelfPlayGame& game : shard.games) {
    metrics.first_player.add(game.first_player_outcome);
    metrics.mean_plies += static_cast<double>(game.turns.size());
  }
  metrics.mean_plies /= static_cast<double>(std::max<std::int64_t>(metrics.games, 1));
  return metrics;
}

Json ShardMetrics::to_json() const {
  Json object;
  for_each_shard_field(*this, FieldWriter{object});
  return object;
}

MetricsRow MetricsRow::from_json(Json object) {
  upgrade_metrics_row(object);
  const FieldReader read{object};
  std::int64_t version = 0;
  read("version", version);
  kFormat.check_version(version);

  MetricsRow row;
  for_each_row_field(row, read);
  row.strength = strength_from(object);
  if (object.contains("at_start")) row.at_start = strength_from(object["at_start"]);
  if (object.contains("evaluation_seconds")) read("evaluation_seconds", row.evaluation_seconds);
  if (object.contains("drill_seconds")) read("drill_seconds", row.drill_seconds);
  if (object.contains("measured_agent"))
    row.measured_agent = object["measured_agent"].get<std::string>();
  if (object.contains("drill_proved")) row.drill_proved = object["drill_proved"].get<bool>();
  return row;
}

Json MetricsRow::to_json() const {
  Json object{{"version", kFormat.version}};
  const FieldWriter write{object};
  for_each_row_field(*this, write);
  if (evaluation_seconds > 0) write("evaluation_seconds", evaluation_seconds);
  if (drill_seconds > 0) write("drill_seconds", drill_seconds);
  if (measured_agent) object["measured_agent"] = *measured_agent;
  if (drill_proved) object["drill_proved"] = *drill_proved;
  add_strength(object, strength);
  if (at_start) add_strength(object["at_start"] = Json::object(), *at_start);
  return object;
}

MetricsTotals MetricsTotals::of(const std::vector<MetricsRow>& rows) {
  MetricsTotals totals;
  for (const MetricsRow& row : rows) {
    totals.games += row.shard.games;
    totals.positions += row.shard.positions;
    totals.simulations += row.shard.simulations;
    totals.evaluations += row.shard.evaluations;
    totals.samples += row.samples;
    totals.self_play_seconds += row.self_play_seconds;
    totals.training_seconds += row.training_seconds;
    totals.seconds += row.seconds;
  }
  return totals;
}

Json MetricsTotals::to_json() const {
  return {{"games", games},
          {"positions", positions},
          {"simulations", simulations},
          {"evaluations", evaluations},
          {"samples", samples},
          {"self_play_seconds", self_play_seconds},
          {"training_seconds", training_seconds},
          {"seconds", seconds}};
}

StoredMetrics read_metrics_up_to(const Path& path, int last_iteration) {
  std::vector<MetricsRow> rows;
  const std::uintmax_t bytes = read_json_lines(path, [&](const Json& object) {
    MetricsRow row = MetricsRow::from_json(object);
    if (!rows.empty() && row.iteration <= rows.back().iteration)
      throw InputError("damaged: iteration {} follows iteration {}", row.iteration,
                       rows.back().iteration);
    if (row.iteration > last_iteration) return false;
    rows.push_back(std::move(row));
    return true;
  });
  return {std::move(rows), bytes};
}

std::vector<MetricsRow> read_metrics(const Path& path) {
  return read_metrics_up_to(path, std::numeric_limits<int>::max()).rows;
}

}  // namespace qubic
