#include "train/report/comparison_report.h"

#include <algorithm>
#include <cctype>

#include <map>
#include "eval/report/headline.h"
#include "support/core/text.h"
#include "support/present/chart.h"
#include "support/present/html.h"
#include "support/present/svg.h"
#include "train/report/comparison_tables.h"
#include "train/report/opening_policy.h"
#include "train/report/public_runs.h"

namespace qubic {
namespace {

constexpr Purpose kTable{"a table of training runs", is_comparison_csv};
constexpr Purpose kChart{"a chart",
                         [](const Path& file) { return Svg::has_written(start_of_text(file)); }};

struct CostAxis {
  const char* name;
  const char* label;
  double MeanCurve::Point::* cost;
  double unit;
};

constexpr std::array<CostAxis, 3> kCostAxes{{
    {"time", "minutes of training, without evaluations", &MeanCurve::Point::minutes, 1},
    {"games", "thousands of games", &MeanCurve::Point::games, 1e3},
    {"simulations", "millions of simulations", &MeanCurve::Point::simulations, 1e6},
}};

std::vector<Chart::Point> plotted(const MeanCurve& curve, const CostAxis& axis, double scale) {
  constexpr std::size_t kMostPoints = 100;
  const std::size_t last = curve.points.size() - 1;
  std::vector<Chart::Point> points;
  for (std::size_t index = 0; index <= last; ++index) {
    if (index % (last / kMostPoints + 1) != 0 && index != last) continue;
    const MeanCurve::Point& point = curve.points[index];
    points.push_back({point.*axis.cost / axis.unit, scale * point.value.mean});
    if (const auto& interval = point.value.interval)
      points.back().error_bar = {scale * interval->low, scale * interval->high};
  }
  return points;
}

std::vector<Chart> charts_against(const CostAxis& axis, const std::vector<RunGroup>& groups) {
  std::vector<Chart> charts;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (const MeanCurve& curve : groups[index].curves()) {
      const bool is_share = curve.measure.is_share();
      const std::string title = curve.measure.title() + (is_share ? ", %" : "");
      auto chart = std::ranges::find(charts, title, &Chart::title);
      if (chart == charts.end())
        chart = charts.insert(chart, {.title = title, .x_label = axis.label, .bands = true});
      chart->series.push_back(
          {groups[index].name, plotted(curve, axis, is_share ? 100 : 1), index});
    }
  }
  return charts;
}

// A row for each key in which the groups differ.
Table settings_table(const std::vector<RunGroup>& groups) {
  Table table{{"Key"}};
  for (const auto& [key, value] : groups[0].settings) table.rows.push_back({key});
  for (const RunGroup& group : groups) {
    table.header.push_back(group.name);
    for (std::size_t row = 0; row < table.rows.size(); ++row)
      table.rows[row].push_back(group.settings[row].second);
  }
  return table;
}

std::string hyphenated(std::string_view title) {
  std::string name;
  for (const unsigned char letter : lower_case(title)) {
    if (std::isalnum(letter) != 0) {
      name += static_cast<char>(letter);
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return name;
}

}  // namespace

std::string comparison_report(const Comparison& compared) {
  const Comparison comparison = with_public_names(compared);
  const std::vector<RunGroup>& groups = comparison.groups;
  std::vector<const ReportedRun*> runs;
  for (const RunGroup& group : groups) {
    for (const ReportedRun& run : group.runs) runs.push_back(&run);
  }
  HtmlPage page(fmt::format("{} in {}", counted(std::ssize(runs), "training run"),
                            counted(std::ssize(groups), "group")));
  page.heading("Final figures");
  page.paragraph(
      "Each figure and curve is a mean over a group's seeds. Its 95% interval allows for how the "
      "seeds differ, and for how few games or positions measured each. Elo gained is counted from "
      "each run's own starting model, so it compares groups only roughly.");
  page.explanation(kEloExplained);
  page.table(final_figures_table(comparison));
  for (const RunGroup& group : groups) {
    const std::string note = group.runs.empty() ? group.name + " has no finished run."
                                                : group.runs[0].measurement_note(group.name);
    if (!note.empty()) page.paragraph(note);
  }
  if (!comparison.matches.empty()) {
    page.heading("Between the groups");
    page.paragraph("Each final model plays the other group's of the same seed.");
    page.table(group_matches_table(comparison));
  }

  page.heading("Curves");
  std::vector<std::pair<std::string, std::string>> figures;
  for (const CostAxis& axis : kCostAxes) {
    figures.emplace_back(fmt::format("Against {}", axis.name), "");
    for (const Chart& chart : charts_against(axis, groups)) figures.back().second += chart.svg();
  }
  page.choice_of_figures(figures);

  std::vector<std::string> policies;
  for (const RunGroup& group : groups) {
    if (!group.runs.empty() && !group.runs[0].model.custom)
      policies.push_back(opening_policy(group.runs[0].name + ", %", group.runs[0].model));
  }
  if (!policies.empty()) page.heading("Opening policy");
  for (const std::string& policy : policies) page.figure(policy);
  page.heading("Runs");
  page.table(runs_table(runs));
  if (!groups[0].settings.empty()) {
    page.heading("Where the configs differ");
    page.table(settings_table(groups));
  }
  return page.document();
}

void require_room_for_comparison(const Path& directory) {
  for (const char* name : {"results.csv", "curves.csv", "matches.csv"})
    require_replaceable(directory / name, kTable);
}

void export_comparison(const Comparison& compared, const Path& directory) {
  const Comparison comparison = with_public_names(compared);
  make_directory(directory);
  require_room_for_comparison(directory);
  make_directory(directory / "charts");
  std::map<Path, std::string> charts;
  for (const CostAxis& axis : kCostAxes) {
    for (const Chart& chart : charts_against(axis, comparison.groups)) {
      const std::string name =
          hyphenated(fmt::format("{} by {}", shortened(chart.title, 80), axis.name));
      Path file = directory / "charts" / (name + ".svg");
      for (int copy = 2; charts.contains(file); ++copy)
        file.replace_filename(fmt::format("{}-{}.svg", name, copy));
      require_replaceable(file, kChart);
      charts[file] = chart.svg();
    }
  }
  publish_file(directory / "results.csv", kTable, curves_csv(comparison, CurvePart::kEnd));
  publish_file(directory / "curves.csv", kTable, curves_csv(comparison, CurvePart::kWhole));
  if (!comparison.matches.empty())
    publish_file(directory / "matches.csv", kTable, matches_csv(comparison));
  for (const auto& [file, svg] : charts) publish_file(file, kChart, svg);
}

}  // namespace qubic
