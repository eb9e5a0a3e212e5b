#include "cli/commands/commands.h"
#include "eval/statistics/statistics.h"
#include "support/core/text.h"
#include "support/present/table.h"
#include "train/run/inspection.h"

namespace qubic {
namespace {

std::string field_text(const Json& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  if (value.is_boolean()) return value ? "yes" : "no";
  return value.is_number_float() ? fmt::format("{:.2f}", value.get<double>()) : with_commas(value);
}

std::string ratings_text(const Json& ratings) {
  Table table{{"Iteration", "Elo", "95% interval"}, 0};
  for (const Json& rated : ratings) {
    const Json& bounds = rated["elo_interval"];
    table.rows.push_back(
        {field_text(rated["iteration"]), format_elo(rated["elo"].get<double>()),
         rated["iteration"] == 0 ? "the start" : format_elo(Interval{bounds[0], bounds[1]})});
  }
  return table.text();
}

std::string inspection_text(const Json& summary) {
  std::string text;
  for (const auto& [key, value] : summary.items()) {
    if (!value.is_array()) text += fmt::format("{:<22}{}\n", key, field_text(value));
  }
  if (summary.value("ratings", Json()).size() > 1)
    return text + "\n" + ratings_text(summary["ratings"]);
  if (!summary.contains("turns")) return text;
  Table turns{{"Ply", "Move", "Policy", "Value"}, 0};
  for (const Json& turn : summary["turns"]) {
    turns.rows.push_back({std::to_string(turns.rows.size() + 1), turn["move"]});
    if (!turn.contains("policy")) continue;
    turns.rows.back().push_back(format_percent(turn["policy"].get<double>()));
    turns.rows.back().push_back(field_text(turn["value"]));
  }
  return text + "\n" + turns.text();
}

Json inspect_path(const Arguments& arguments, const Monitor& monitor) {
  const RunPaths run{arguments.operands()[0]};
  const bool is_directory = std::filesystem::is_directory(run.root);
  if (is_directory && !run.holds_run())
    throw InputError("{} holds no training run", printable(run.root.string()));
  if (!is_directory && arguments.has("iteration"))
    throw InputError("--iteration applies only to a run");
  const Path file =
      arguments.has("iteration") || (is_directory && arguments.has("number"))
          ? run.shard(static_cast<int>(arguments.required_integer("iteration", 1, 1'000'000)))
          : run.root;
  if (const auto number = arguments.integer("number", 1, 1'000'000))
    return inspect_game(file, *number);
  return std::filesystem::is_directory(file) ? inspect_run(run, arguments.threads(), monitor)
                                             : inspect_file(file);
}

ExitStatus run_inspect(const Arguments& arguments, const Context& context) {
  const Json summary = inspect_path(arguments, context.monitor);
  fmt::print("{}", arguments.json() ? json_line(summary) : inspection_text(summary));
  const auto problems = summary.value("problems", std::vector<std::string>());
  for (const std::string& problem : problems) fmt::print(stderr, "qubic: {}\n", printable(problem));
  return problems.empty() ? ExitStatus::kDone : ExitStatus::kBadInput;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Summarise and check a model, a shard or a run",
          {"PATH", 1, 1},
          {{"iteration", "K", "look at this shard of the run"},
           {"number", "N", "print this game of the shard, from 1"},
           kThreadsFlag,
           kJsonFlag},
          run_inspect};
}

}  // namespace qubic
