#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eval/statistics/statistics.h"
#include "support/documents/json.h"
#include "support/system/files.h"
#include "train/data/shard.h"

namespace qubic {

// docs/formats.md explains each field.

// The games of one shard.
struct ShardMetrics {
  std::int64_t games = 0;
  std::int64_t positions = 0;
  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
  OutcomeCounts first_player;
  double mean_plies = 0;

  static ShardMetrics of(const Shard& shard);
  Json to_json() const;
};

struct OpponentScore {
  std::string opponent;
  MeasuredShare score;
  std::int64_t forfeits = 0;  // By either side.
};

// How strong a model was found to be.
struct Strength {
  std::optional<MeasuredShare> graded_accuracy;
  std::optional<std::vector<OpponentScore>> evaluation;
};

// One iteration: a line of metrics.jsonl.
struct MetricsRow {
  static constexpr FileFormat kFormat{"metrics", 1};

  int iteration = 0;
  ShardMetrics shard;
  std::int64_t samples = 0;
  double learning_rate = 0;
  double policy_loss = 0;
  double value_loss = 0;
  std::optional<double> held_out_policy_loss;
  std::optional<double> held_out_value_loss;
  std::optional<std::string> measured_agent;  // Its spec, if it was measured.
  Strength strength;
  std::optional<Strength> at_start;  // In the first row: of the model of iteration 0.
  std::optional<bool> drill_proved;
  double self_play_seconds = 0;
  double training_seconds = 0;
  double evaluation_seconds = 0;
  double drill_seconds = 0;  // Part of the training's. Releases before 0.3 did not say.
  double seconds = 0;

  // Throws InputError.
  static MetricsRow from_json(Json object);
  Json to_json() const;
};

// The sums of a run's counts and times.
struct MetricsTotals {
  std::int64_t games = 0;
  std::int64_t positions = 0;
  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
  std::int64_t samples = 0;
  double self_play_seconds = 0;
  double training_seconds = 0;
  double seconds = 0;

  static MetricsTotals of(const std::vector<MetricsRow>& rows);
  Json to_json() const;
};

struct StoredMetrics {
  std::vector<MetricsRow> rows;
  std::uintmax_t bytes = 0;
};

// The rows up to that iteration. Throws InputError naming the line.
StoredMetrics read_metrics_up_to(const Path& path, int last_iteration);
std::vector<MetricsRow> read_metrics(const Path& path);

}  // namespace qubic
