#include "train/report/reported_run.h"

#include "mcts/model_files/model_file.h"
#include "support/core/text.h"

namespace qubic {

ReportedRun ReportedRun::read(const RunPaths& paths) {
  ReportedRun run{directory_name(paths.root), paths.root, paths.read_config(),
                  read_metrics(paths.metrics()), load_any_model(paths.model())};
  if (run.rows.empty() && run.model.iteration > 0)
    throw InputError("{}: its rows are lost, so there is nothing to draw",
                     paths.metrics().string());
  run.strength = paths.read_strength(run.model.iteration);
  run.read_also_games();
  return run;
}

void ReportedRun::read_also_games() {
  for (const RunPaths& paths : RunPaths{directory}.for_each_game(config)) {
    if (!paths.also_game) continue;
    also.push_back({name, directory, config,
                    read_metrics_up_to(paths.metrics(), model.iteration).rows,
                    model.transferred_to(*paths.also_game), paths.read_strength(model.iteration)});
  }
}

std::string ReportedRun::measurement_note(const std::string& subject) const {
  std::string note;
  std::string agent;
  std::int64_t forfeits = 0;
  for (const MetricsRow& row : rows) {
    if (!row.strength.evaluation) continue;
    for (const OpponentScore& score : *row.strength.evaluation) forfeits += score.forfeits;
    const std::string measured = row.measured_agent.value_or(agent);
    if (std::exchange(agent, measured) == measured) continue;
    note += note.empty() ? fmt::format("{} is measured as {}", subject, agent)
                         : fmt::format(", and from iteration {} as {}", row.iteration, agent);
  }
  if (forfeits > 0) note += fmt::format(". Its scores include {}", counted(forfeits, "forfeit"));
  return note.empty() ? note : note + ".";
}

Table runs_table(const std::vector<const ReportedRun*>& runs) {
  Table table{{"Run", "Game", "Iterations", "Games", "Positions", "Simulations", "Time"}, 2};
  for (const ReportedRun* const run : runs) {
    const MetricsTotals totals = MetricsTotals::of(run->rows);
    table.rows.push_back({run->name, run->model.rules.name(), std::to_string(run->model.iteration),
                          with_commas(totals.games), with_commas(totals.positions),
                          with_commas(totals.simulations), format_duration(totals.seconds)});
  }
  return table;
}

}  // namespace qubic
