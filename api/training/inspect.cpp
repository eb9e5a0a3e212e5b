#include "api/training/training.h"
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

std::string also_games_text(const Json& games) {
  Table table{{"Also learned", "Games", "Elo gained"}};
  for (const Json& game : games) {
    const Json& ratings = game["ratings"];
    table.rows.push_back(
        {field_text(game["game"]), field_text(game["games"]),
         ratings.size() > 1 ? format_elo(ratings.back()["elo"].get<double>()) : "not rated"});
  }
  return table.text();
}

std::string inspection_text(const Json& summary) {
  std::string text;
  for (const auto& [key, value] : summary.items()) {
    if (!value.is_array()) text += fmt::format("{:<22}{}\n", key, field_text(value));
  }
  if (summary.value("ratings", Json()).size() > 1) text += "\n" + ratings_text(summary["ratings"]);
  if (summary.contains("also_games")) text += "\n" + also_games_text(summary["also_games"]);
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

Json inspect_path(const Request& request) {
  const RunPaths run{request.operands[0]};
  const bool is_directory = std::filesystem::is_directory(run.root);
  const std::optional<std::int64_t> iteration = request.whole("iteration");
  const std::optional<std::int64_t> number = request.whole("number");
  if (is_directory && !run.holds_run())
    throw InputError("{} holds no training run", printable(run.root.string()));
  if (!is_directory && iteration)
    throw InputError("{} applies only to a run", request.spelt("iteration"));
  if (is_directory && number && !iteration)
    throw InputError("{} is required", request.spelt("iteration"));

  const Path file = iteration ? run.shard(static_cast<int>(*iteration)) : run.root;
  if (number) return inspect_game(file, *number);
  return is_directory && !iteration ? inspect_run(run, request.threads(), request.context.monitor)
                                    : inspect_file(file);
}

Result run_inspect(const Request& request) {
  const Json summary = inspect_path(request);
  const auto problems = summary.value("problems", std::vector<std::string>());
  return {summary, inspection_text(summary), problems.empty() ? Ending::kDone : Ending::kBadInput,
          problems};
}

}  // namespace

Operation inspect_operation() {
  return {"inspect",
          "Summarise and check a model, a shard or a run",
          {"PATH", 1, 1},
          {Option::whole("iteration", "look at this shard of the run", 1, 1'000'000),
           Option::whole("number", "give this game of the shard, from 1", 1, 1'000'000),
           threads_option()},
          run_inspect};
}

}  // namespace qubic
