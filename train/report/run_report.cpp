#include "train/report/run_report.h"

#include <algorithm>

#include "support/present/chart.h"
#include "support/present/html.h"
#include "train/report/opening_policy.h"
#include "train/report/public_runs.h"
#include "train/report/reported_run.h"

namespace qubic {
namespace {

// Gathers points by chart and series, each in the order of its first appearance.
class Curves {
 public:
  void add(const std::string& title, const std::string& name, const Chart::Point& point) {
    auto chart = std::ranges::find(charts_, title, &Chart::title);
    if (chart == charts_.end()) chart = charts_.insert(chart, {title, "minutes of training"});
    auto series = std::ranges::find(chart->series, name, &Chart::Series::name);
    if (series == chart->series.end()) series = chart->series.insert(series, {name});
    series->points.push_back(point);
  }

  const std::vector<Chart>& charts() const { return charts_; }

 private:
  std::vector<Chart> charts_;
};

Chart::Point percent_point(double minutes, const MeasuredShare& measured) {
  return {minutes, 100 * measured.share,
          std::array{100 * measured.interval.low, 100 * measured.interval.high}};
}

void add_strength_curves(const Strength& measured, double minutes, Curves& curves) {
  for (const OpponentScore& match : measured.evaluation.value_or(std::vector<OpponentScore>()))
    curves.add("Score against opponents, %", match.opponent, percent_point(minutes, match.score));
  if (measured.graded_accuracy)
    curves.add("Graded accuracy, %", "", percent_point(minutes, *measured.graded_accuracy));
}

void add_curves(const std::vector<MetricsRow>& rows, Curves& strength, Curves& progress) {
  constexpr std::size_t kMostPoints = 200;
  double minutes = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const MetricsRow& row = rows[index];
    minutes += row.seconds / 60;
    if (row.at_start) add_strength_curves(*row.at_start, 0, strength);
    add_strength_curves(row.strength, minutes, strength);
    if ((rows.size() - 1 - index) % (rows.size() / kMostPoints + 1) != 0) continue;

    const auto plot = [&](const std::string& title, const std::string& name,
                          std::optional<double> value, double divisor = 1) {
      if (value && divisor > 0) progress.add(title, name, {minutes, *value / divisor});
    };
    plot("Policy loss", "training", row.policy_loss);
    plot("Policy loss", "held out", row.held_out_policy_loss);
    plot("Value loss", "training", row.value_loss);
    plot("Value loss", "held out", row.held_out_value_loss);
    const ShardMetrics& shard = row.shard;
    const double hundredth = static_cast<double>(shard.games) / 100;
    plot("Self-play outcomes, %", "first player wins", shard.first_player.wins, hundredth);
    plot("Self-play outcomes, %", "second player wins", shard.first_player.losses, hundredth);
    plot("Self-play outcomes, %", "draws", shard.first_player.draws, hundredth);
    plot("Mean game length, plies", "", shard.mean_plies);
    plot("Throughput, per second of the run", "simulations", shard.simulations, row.seconds);
    plot("Throughput, per second of the run", "samples learned", row.samples, row.seconds);
  }
}

}  // namespace

bool is_training_report(const Path& file) {
  const std::string title = title_of_report(file);
  return title.starts_with("Training run: ") ||
         (!title.empty() && std::isdigit(static_cast<unsigned char>(title[0])) != 0 &&
          title.find(" training run") != std::string::npos);
}

std::string run_report(const RunPaths& paths) {
  const ReportedRun run = with_public_names(ReportedRun::read(paths));
  Curves strength;
  Curves progress;
  add_curves(run.rows, strength, progress);
  Table config{{"Key", run.name}};
  for (const auto& [key, value] : run.config.entries())
    config.rows.push_back({key, public_value(key, value)});

  HtmlPage page("Training run: " + run.name);
  page.table(runs_table({&run}));
  page.heading("Strength");
  page.paragraph(strength.charts().empty() ? "Nothing has been evaluated yet."
                                           : run.measurement_note(run.name));
  for (const Chart& chart : strength.charts()) page.figure(chart.svg());
  page.heading("Learning and self-play");
  for (const Chart& chart : progress.charts()) page.figure(chart.svg());
  page.heading("Opening policy");
  page.figure(opening_policy(run.name + ": the network's first move, %", run.model));
  page.heading("Config");
  page.table(config);
  return page.document();
}

}  // namespace qubic
