#include "train/run/run_report.h"

#include <algorithm>

#include "mcts/network/line_network.h"
#include "mcts/network/model_file.h"
#include "support/core/text.h"
#include "support/present/chart.h"
#include "support/present/svg.h"
#include "train/run/metrics.h"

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

// `run` is empty if the report has only one.
void add_curves(const std::string& run, const std::vector<MetricsRow>& rows, Curves& strength,
                Curves& progress) {
  constexpr std::size_t kMostPoints = 200;
  const auto named = [&](const std::string& part) {
    return run.empty() || part.empty() ? run + part : run + ": " + part;
  };
  double minutes = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const MetricsRow& row = rows[index];
    minutes += row.seconds / 60;
    for (const auto& [opponent, score, forfeits] :
         row.evaluation.value_or(std::vector<OpponentScore>())) {
      strength.add("Score against opponents, %", named(opponent), percent_point(minutes, score));
    }
    if (row.graded_accuracy)
      strength.add("Graded accuracy, %", run, percent_point(minutes, *row.graded_accuracy));
    if ((rows.size() - 1 - index) % (rows.size() / kMostPoints + 1) != 0) continue;

    const auto plot = [&](const std::string& title, const std::string& name,
                          std::optional<double> value, double divisor = 1) {
      if (value && divisor > 0) progress.add(title, named(name), {minutes, *value / divisor});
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

// Which agent the curves of strength show, and whether forfeits went into them.
std::string measurement_note(const std::string& run, const std::vector<MetricsRow>& rows) {
  std::string note;
  std::string agent;
  std::int64_t forfeits = 0;
  for (const MetricsRow& row : rows) {
    if (!row.evaluation) continue;
    for (const OpponentScore& score : *row.evaluation) forfeits += score.forfeits;
    const std::string measured = row.measured_agent.value_or("model:threats=on");
    if (std::exchange(agent, measured) == measured) continue;
    note += note.empty() ? fmt::format("{} is measured as {}", run, agent)
                         : fmt::format(", and from iteration {} as {}", row.iteration, agent);
  }
  if (forfeits > 0) note += fmt::format(". Its scores include {}", counted(forfeits, "forfeit"));
  return note.empty() ? note : note + ".";
}

// The layers side by side, bottom first.
std::string opening_policy(const std::string& title, const Model& model) {
  constexpr Svg::Spot kCorner{10, 52};
  const Game game(model.rules);
  const Board& board = game.board();
  const MoveSet moves = game.legal_moves({});
  const PerMove<float> priors = softmax(make_line_network(game, model)->evaluate({}).logits, moves);
  std::array<float, kMaxCells> shares{};
  for (const Move move : moves) shares[game.cell_of(move)] += priors[move];

  constexpr double kWidth = 550;
  constexpr double kSide = 30;
  const double layer_width = kSide * (board.columns() + 0.5);
  const double layer_height = kSide * (board.rows() + 1);
  const int layers_across = std::max(1, static_cast<int>(kWidth / layer_width));
  const auto corner_of = [&](int cell) {
    const auto [layer, row, column] = board.coordinates(cell);
    const int down = layer / layers_across;
    const int across = layer % layers_across;
    return Svg::Spot{kCorner.x + layer_width * across + kSide * column,
                     kCorner.y + layer_height * down + kSide * row};
  };

  Svg svg(title);
  for (const int cell : BitsOf{board.all_cells()}) {
    const auto [layer, row, column] = board.coordinates(cell);
    const Svg::Spot corner = corner_of(cell);
    if (row == 0 && column == 0 && board.layers() > 1)
      svg.text({corner.x, corner.y - 12}, "start", fmt::format("Layer {}", layer + 1));
    svg.square(corner, kSide, "#e69f00", shares[cell] / std::ranges::max(shares));
    if (shares[cell] >= 0.0005)
      svg.text({corner.x + kSide / 2, corner.y + kSide / 2}, "middle",
               fmt::format("{:.{}f}", 100 * shares[cell], shares[cell] < 0.995 ? 1 : 0));
  }
  return svg.finish(std::max(kWidth, kCorner.x + layer_width),
                    corner_of(board.cell_count() - 1).y + kSide + 12);
}

// The keys in which the runs differ, or all of them for a single run.
Table config_table(const std::vector<RunPaths>& runs, const std::vector<std::string>& names) {
  Table table{{"Key"}};
  table.header.insert(table.header.end(), names.begin(), names.end());
  for (const RunPaths& run : runs) {
    std::size_t index = 0;
    for (const auto& [key, value] : run.read_config().entries()) {
      if (index == table.rows.size()) table.rows.push_back({key});
      table.rows[index++].push_back(value);
    }
  }
  std::erase_if(table.rows, [&](const auto& row) {
    return runs.size() > 1 && std::count(row.begin() + 1, row.end(), row[1]) == std::ssize(runs);
  });
  return table;
}

}  // namespace

std::string run_report(const std::vector<RunPaths>& runs) {
  const bool alone = runs.size() == 1;
  Table summary{{"Run", "Game", "Iterations", "Games", "Positions", "Simulations", "Time"}, 2};
  std::vector<std::string> names;
  Curves strength;
  Curves progress;
  std::string policies;
  std::vector<std::string> notes;
  for (const RunPaths& run : runs) {
    std::string name = directory_name(run.root);
    if (std::ranges::count(names, name) > 0)
      name = fmt::format("{} ({})", run.root.string(), names.size() + 1);
    names.push_back(name);
    const std::vector<MetricsRow> rows = read_metrics(run.metrics());
    add_curves(alone ? "" : name, rows, strength, progress);
    notes.push_back(measurement_note(name, rows));
    const Model model = load_model(run.model());
    if (rows.empty() && model.iteration > 0)
      throw InputError("{}: its rows are lost, so there is nothing to draw",
                       run.metrics().string());
    const MetricsTotals totals = MetricsTotals::of(rows);
    summary.rows.push_back({name, model.rules.name(), std::to_string(model.iteration),
                            with_commas(totals.games), with_commas(totals.positions),
                            with_commas(totals.simulations), format_duration(totals.seconds)});
    policies += opening_policy(name + ": the network's first move, %", model);
  }

  HtmlPage page(alone ? "Training run: " + names[0] : fmt::format("{} training runs", runs.size()));
  page.table(summary);
  page.heading("Strength");
  if (strength.charts().empty()) page.paragraph("Nothing has been evaluated yet.");
  for (const std::string& note : notes) {
    if (!note.empty()) page.paragraph(note);
  }
  for (const Chart& chart : strength.charts()) page.figure(chart.svg());
  page.heading("Learning and self-play");
  for (const Chart& chart : progress.charts()) page.figure(chart.svg());
  page.heading("Opening policy");
  page.figure(policies);
  page.heading(alone ? "Config" : "Where the configs differ");
  page.table(config_table(runs, names));
  return page.document();
}

}  // namespace qubic
