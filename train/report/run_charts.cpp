#include "train/report/run_charts.h"

#include <algorithm>

#include "train/rating/run_ratings.h"

namespace qubic {
namespace {

// Charts and their series come in the order of their first points.
void add_point(std::vector<Chart>& charts, const std::string& title, const std::string& name,
               const Chart::Point& point) {
  auto chart = std::ranges::find(charts, title, &Chart::title);
  if (chart == charts.end()) chart = charts.insert(chart, {title});
  auto series = std::ranges::find(chart->series, name, &Chart::Series::name);
  if (series == chart->series.end()) series = chart->series.insert(series, {name});
  series->points.push_back(point);
}

Chart::Point percent_point(double time, const MeasuredShare& measured) {
  return {time, 100 * measured.share,
          std::array{100 * measured.interval.low, 100 * measured.interval.high}};
}

void add_strength_points(std::vector<Chart>& charts, const Strength& measured, double time) {
  for (const OpponentScore& match : measured.evaluation.value_or(std::vector<OpponentScore>()))
    add_point(charts, "Score against opponents, %", match.opponent,
              percent_point(time, match.score));
  if (measured.graded_accuracy)
    add_point(charts, "Graded accuracy, %", "", percent_point(time, *measured.graded_accuracy));
}

void add_progress_points(std::vector<Chart>& charts, const MetricsRow& row, double time) {
  const auto plot = [&](const std::string& title, const std::string& name,
                        std::optional<double> value, double divisor = 1) {
    if (value && divisor > 0) add_point(charts, title, name, {time, *value / divisor});
  };
  const bool is_learned_from = row.policy_loss + row.value_loss > 0;
  if (is_learned_from) plot("Policy loss", "training", row.policy_loss);
  plot("Policy loss", "held out", row.held_out_policy_loss);
  if (is_learned_from) plot("Value loss", "training", row.value_loss);
  plot("Value loss", "held out", row.held_out_value_loss);
  const ShardMetrics& shard = row.shard;
  const double hundredth = static_cast<double>(shard.games) / 100;
  plot("Self-play outcomes, %", "first player wins", shard.first_player.wins, hundredth);
  plot("Self-play outcomes, %", "second player wins", shard.first_player.losses, hundredth);
  plot("Self-play outcomes, %", "draws", shard.first_player.draws, hundredth);
  plot("Mean game length, plies", "", shard.mean_plies);
  plot("Speed, thousands a second", "simulations in self-play", shard.simulations,
       1000 * row.self_play_seconds);
  // A drill spends its time on audits, which says nothing of the learner's speed.
  if (!row.drill_proved)
    plot("Speed, thousands a second", "positions learned from", row.samples,
         1000 * row.training_seconds);
}

double seconds_of_drill(const std::vector<MetricsRow>& rows, std::size_t index) {
  const MetricsRow& row = rows[index];
  if (row.drill_seconds > 0 || !row.drill_proved) return row.drill_seconds;
  return std::max(0.0, row.training_seconds - (index > 0 ? rows[index - 1].training_seconds : 0));
}

}  // namespace

RunCharts RunCharts::of(const ReportedRun& run) {
  constexpr std::size_t kMostPoints = 200;
  const std::vector<MetricsRow>& rows = run.rows;
  const bool is_short = MetricsTotals::of(rows).seconds < 120;
  const double unit = is_short ? 1 : 60;
  const std::vector<RatedModel> ratings = ratings_of(run.strength);

  RunCharts charts{{.title = "Elo gained, with 95% intervals", .bands = true}};
  if (ratings.size() > 1) charts.rating.series = {{"", {{0, 0, std::array{0.0, 0.0}}}}};
  std::vector<Chart::Span> drills;
  double time = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const MetricsRow& row = rows[index];
    const double drill = seconds_of_drill(rows, index) / unit;
    time += row.seconds / unit;
    if (drill > 0) drills.push_back({"drill", std::max(0.0, time - drill), time});
    if (const auto rated = std::ranges::find(ratings, row.iteration, &RatedModel::iteration);
        rated > ratings.begin() && rated < ratings.end())
      charts.rating.series[0].points.push_back(
          {time, rated->rating.elo, rated->rating.interval().bounds()});
    if (row.at_start) add_strength_points(charts.strength, *row.at_start, 0);
    add_strength_points(charts.strength, row.strength, time);
    if ((rows.size() - 1 - index) % (rows.size() / kMostPoints + 1) == 0)
      add_progress_points(charts.progress, row, time - drill);
  }

  const auto finish = [&](Chart& chart) {
    chart.x_label = is_short ? "seconds of training" : "minutes of training";
    chart.spans = drills;
  };
  finish(charts.rating);
  std::ranges::for_each(charts.strength, finish);
  std::ranges::for_each(charts.progress, finish);
  return charts;
}

}  // namespace qubic
