#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "eval/tournament/tournament_directory.h"
#include "support/core/text.h"
#include "train/rating/rater.h"
#include "train/report/comparison_report.h"
#include "train/report/run_report.h"
#include "train/sweep/sweep.h"
#include "web/page_file.h"

namespace qubic {
namespace {

void publish_boards(const StoredTournament& tournament, const Path& report,
                    const Monitor& monitor) {
  PageFile page(shipped_directory("models"));
  page.add_game(tournament.game().rules());
  publish_file(boards_beside(report), kPageOfBoards, page.html(empty_web_page()));
  monitor.note(fmt::format("the boards are in {}, which must stay beside the report",
                           boards_beside(report).filename().string()));
}

// A tournament, a run and a sweep each keep a report and tables of their own.
void refuse_directory_of_another(const Path& directory, const std::vector<std::string>& subjects) {
  std::error_code absent;
  if (subjects.size() == 1 && std::filesystem::equivalent(directory / ".", subjects[0], absent))
    return;
  const char* const owner = StoredTournament::is_at(directory) ? "tournament"
                            : holds_sweep(directory)           ? "sweep"
                            : RunPaths{directory}.holds_run()  ? "run"
                                                               : nullptr;
  if (owner != nullptr) {
    throw InputError(
        "{} belongs to another {}, whose own report and results must stay; write elsewhere",
        printable(directory.empty() ? "." : directory.string()), owner);
  }
}

Comparison read_comparison(const std::vector<std::string>& directories, int threads,
                           const Monitor& monitor) {
  const bool alone = directories.size() == 1;
  if (alone && holds_sweep(directories[0])) return read_sweep(directories[0]);
  std::vector<ReportedRun> runs;
  for (const std::string& directory : directories) {
    if (!RunPaths{directory}.holds_run())
      throw InputError("{} is not a training run{}", printable(directory),
                       alone ? ", a sweep or a tournament" : "");
    runs.push_back(ReportedRun::read({directory}));
  }
  for (ReportedRun& run : runs) run.strength = strength_of_run({run.directory}, threads, monitor);
  return {group_runs(std::move(runs))};
}

void report_on_runs(const Arguments& arguments, const Path& file, const Monitor& monitor) {
  const std::vector<std::string>& directories = arguments.operands();
  const Comparison comparison = read_comparison(directories, arguments.threads(), monitor);
  if (comparison.mixes_games()) monitor.note("warning: these runs are of different games");
  require_replaceable(file, kTrainingReport);
  if (const auto folder = arguments.text("export")) {
    // A run has no tables of its own to lose.
    if (!RunPaths{*folder}.holds_run()) refuse_directory_of_another(*folder, directories);
    export_comparison(comparison, *folder);
  }
  const bool is_one_run = directories.size() == 1 && !holds_sweep(directories[0]);
  publish_file(
      file, kTrainingReport,
      is_one_run ? run_report(comparison.groups[0].runs[0]) : comparison_report(comparison));
}

ExitStatus run_report_command(const Arguments& arguments, const Context& context) {
  const std::vector<std::string>& directories = arguments.operands();
  const Path first = directories[0];
  const bool alone = directories.size() == 1;
  const Path file = arguments.html_path().value_or(alone ? first / "report.html" : "report.html");

  if (file.filename() == "report.html")
    refuse_directory_of_another(file.parent_path(), directories);
  if (alone && StoredTournament::is_at(first)) {
    if (arguments.has("export"))
      throw InputError("--export needs runs; a tournament has its results.csv");
    const StoredTournament tournament(first);
    Standings standings = tournament.plan().empty_standings();
    tournament.read_games(tournament.game(), standings, context.monitor);
    require_replaceable(file, kTournamentReport);
    if (arguments.has("boards")) publish_boards(tournament, file, context.monitor);
    tournament.publish_report(standings, file, context.monitor);
  } else {
    if (arguments.has("boards")) throw InputError("--boards needs one tournament's directory");
    report_on_runs(arguments, file, context.monitor);
  }
  fmt::print("{}", arguments.json() ? json_line({{"report", file.string()}})
                                    : printable(file.string()) + "\n");
  return ExitStatus::kDone;
}

}  // namespace

Command report_command() {
  constexpr std::size_t kMostRuns = 1000;
  return {"report",
          "Write an HTML page on a tournament, a run, several runs or a sweep",
          {"DIR...", 1, kMostRuns},
          {{"out", "FILE", "the page (default: report.html, in DIR if there is only one)"},
           {"export", "DIR", "also write the runs' charts there as SVG, and their data as CSV"},
           {"boards", "",
            "list a tournament's first 2,000 games, each a link to a board in a second file"},
           kThreadsFlag,
           kJsonFlag},
          run_report_command};
}

}  // namespace qubic
