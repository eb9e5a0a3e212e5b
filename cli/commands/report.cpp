#include "cli/commands/commands.h"
#include "eval/tournament/tournament_directory.h"
#include "support/core/text.h"
#include "train/run/run_report.h"

namespace qubic {
namespace {

ExitStatus run_report_command(const Arguments& arguments, const Context& context) {
  const std::vector<std::string>& directories = arguments.operands();
  const Path first = directories[0];
  const bool alone = directories.size() == 1;
  const Path file = arguments.text("out").value_or(alone ? first / "report.html" : "report.html");
  with_origin("--out", [&] {
    if (file.extension() != ".html") throw InputError("the file's name must end in .html");
    if (arguments.has("out")) require_parent_directory(file);
  });

  if (alone && StoredTournament::is_at(first)) {
    const StoredTournament tournament(first);
    Standings standings = tournament.plan().empty_standings();
    tournament.read_games(tournament.game(), standings, context.monitor);
    tournament.publish_report(standings, file);
  } else {
    std::vector<RunPaths> runs;
    for (const std::string& directory : directories) {
      if (runs.emplace_back(RunPaths{directory}).holds_run()) continue;
      throw InputError("{} holds no training run{}", printable(directory),
                       alone ? " or tournament" : ", and only runs can be compared");
    }
    publish_file(file, run_report(runs));
  }
  fmt::print("{}", arguments.json() ? json_line({{"report", file.string()}})
                                    : printable(file.string()) + "\n");
  return ExitStatus::kDone;
}

}  // namespace

Command report_command() {
  constexpr std::size_t kMostRuns = 64;
  return {
      "report",
      "Write an HTML page on a tournament, a run, or several runs",
      {"DIR...", 1, kMostRuns},
      {{"out", "FILE", "the page (default: report.html, in DIR if there is only one)"}, kJsonFlag},
      run_report_command};
}

}  // namespace qubic
