#include "train/report/public_runs.h"

#include "eval/report/public_names.h"
#include "support/core/text.h"

namespace qubic {
namespace {

template <typename Match>
void rename_opponents(std::vector<Match>& matches) {
  std::vector<std::string> names;
  for (const Match& match : matches) names.push_back(public_agent_name(match.opponent));
  names = numbered_where_alike(names);
  for (std::size_t index = 0; index < names.size(); ++index) matches[index].opponent = names[index];
}

void rename_opponents(Strength& strength) {
  if (strength.evaluation) rename_opponents(*strength.evaluation);
}

}  // namespace

std::string public_value(const std::string& key, const std::string& value) {
  const bool is_path = key == "start_from" || key == "evaluation.openings";
  if (!is_path && key != "evaluation.opponents") return value;
  Settings settings("value = " + value, key);
  if (is_path) {
    std::string path;
    settings.read("value", path);
    return Settings::to_toml(public_file_name(path));
  }
  std::vector<std::string> specs;
  settings.read("value", specs);
  std::ranges::transform(specs, specs.begin(), public_agent_name);
  return Settings::to_toml(specs);
}

ReportedRun with_public_names(ReportedRun run) {
  for (MetricsRow& row : run.rows) {
    rename_opponents(row.strength);
    if (row.at_start) rename_opponents(*row.at_start);
  }
  if (run.strength.conclusion) rename_opponents(run.strength.conclusion->matches);
  return run;
}

Comparison with_public_names(Comparison comparison) {
  std::vector<std::string> names;
  for (RunGroup& group : comparison.groups) {
    const std::string given = name_of(group.settings);
    for (auto& [key, value] : group.settings) value = public_value(key, value);
    names.push_back(group.name == given ? name_of(group.settings) : group.name);
  }
  names = numbered_where_alike(names);
  for (std::size_t index = 0; index < names.size(); ++index) {
    RunGroup& group = comparison.groups[index];
    const bool is_renamed = std::exchange(group.name, names[index]) != names[index];
    for (ReportedRun& run : group.runs) {
      run = with_public_names(std::move(run));
      // A sweep names its runs after their settings.
      if (is_renamed) run.name = fmt::format("{}/seed-{}", group.name, run.config.seed);
    }
  }
  return comparison;
}

}  // namespace qubic
