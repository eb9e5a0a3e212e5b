#include "api/host/host.h"
#include "api/matches/matches.h"
#include "eval/stored_tournament/tournament_directory.h"
#include "play/user_files/page_file.h"
#include "support/core/text.h"
#include "train/rating/rater.h"
#include "train/report/comparison_report.h"
#include "train/report/run_report.h"
#include "train/sweep/sweep.h"

namespace qubic {
namespace {

std::optional<Path> html_path(const Request& request) {
  return request.parsed("out", [](const std::string& name) {
    Path file = name;
    if (file.extension() != ".html") throw InputError("the file's name must end in .html");
    require_parent_directory(file);
    return file;
  });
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

void report_on_runs(const Request& request, const Path& file) {
  for (const char* const option : {"boards", "sgf"}) {
    if (request.has(option))
      throw InputError("{} needs one tournament's directory", request.spelt(option));
  }
  const std::vector<std::string>& directories = request.operands;
  const Monitor& monitor = request.context.monitor;
  const Comparison comparison = read_comparison(directories, request.threads(), monitor);
  if (comparison.mixes_games()) monitor.note("warning: these runs are of different games");
  require_replaceable(file, kTrainingReport);
  if (const auto folder = request.text("export")) {
    // A run has no tables of its own to lose.
    if (!RunPaths{*folder}.holds_run()) refuse_directory_of_another(*folder, directories);
    export_comparison(comparison, *folder);
  }
  const bool is_one_run = directories.size() == 1 && !holds_sweep(directories[0]);
  publish_file(
      file, kTrainingReport,
      is_one_run ? run_report(comparison.groups[0].runs[0]) : comparison_report(comparison));
}

void report_on_tournament(const Request& request, const Path& file) {
  if (request.has("export"))
    throw InputError("{} needs runs; a tournament has its results.csv", request.spelt("export"));
  const Context& context = request.context;
  const StoredTournament tournament(request.operands[0]);
  Standings standings = tournament.plan().empty_standings();
  tournament.read_games(tournament.game(), standings, context.monitor);
  require_replaceable(file, kTournamentReport);
  if (const std::optional<std::string> sgf = request.text("sgf")) {
    with_origin(request.spelt("sgf"), [&] {
      require_parent_directory(*sgf);
      tournament.publish_sgf(*sgf, context.monitor);
    });
    context.monitor.note(fmt::format("the games are in {}", printable(*sgf)));
  }
  if (request.has("boards")) {
    PageFile page(context.host->shipped("models"));
    page.add_game(tournament.game().rules());
    publish_file(boards_beside(file), kPageOfBoards, page.html(context.host->empty_web_page()));
    context.monitor.note(fmt::format("the boards are in {}, which must stay beside the report",
                                     boards_beside(file).filename().string()));
  }
  tournament.publish_report(standings, file, context.monitor);
}

Result run_reporting(const Request& request) {
  const Path first = request.operands[0];
  const bool alone = request.operands.size() == 1;
  const Path file = html_path(request).value_or(alone ? first / "report.html" : "report.html");
  if (file.filename() == "report.html")
    refuse_directory_of_another(file.parent_path(), request.operands);
  if (alone && StoredTournament::is_at(first)) {
    report_on_tournament(request, file);
  } else {
    report_on_runs(request, file);
  }
  return {{{"report", file.string()}}, printable(file.string()) + "\n"};
}

Result run_web(const Request& request) {
  const Host& host = *request.context.host;
  const Path file = *html_path(request);
  PageFile page(host.shipped("models"));
  for (const std::string& spec : request.all("agent")) {
    const std::optional<Rules> own_game =
        request.has("game") ? std::nullopt : request.context.game_of_models({spec});
    const Rules rules = own_game ? *own_game : request.rules();
    with_origin(request.spelt("agent"), [&] { page.add_opponent(rules, spec); });
  }
  if (request.has("game")) page.add_game(request.rules());
  if (page.catalogue().games.empty()) page.add_shipped_games();

  const std::string html = page.html(host.empty_web_page());
  publish_file(file, kWebPage, html);
  Json games = Json::array();
  for (const Rules& rules : page.catalogue().games) games.push_back(rules.name());
  return {{{"file", file.string()}, {"bytes", html.size()}, {"games", games}},
          fmt::format("Wrote {} ({:.1f} MB). Open it in a browser, or send it to anyone.\n",
                      printable(file.string()), static_cast<double>(html.size()) / 1e6)};
}

}  // namespace

Operation report_operation() {
  constexpr std::size_t kMostRuns = 1000;
  return {"report",
          "Write an HTML page on a tournament, a run, several runs or a sweep",
          {"DIR...", 1, kMostRuns},
          {Option::text("out", "FILE",
                        "the page (default: report.html, in the directory if there is only one)"),
           Option::text("export", "DIR",
                        "also write the runs' charts there as SVG, and their data as CSV"),
           Option::a_switch(
               "boards",
               "list a tournament's first 2,000 games, each a link to a board in a second file"),
           Option::text("sgf", "FILE", "also write a tournament's games there, in SGF"),
           threads_option()},
          run_reporting};
}

Operation web_operation() {
  return {"web",
          "Write one HTML file that plays, analyses and sets puzzles in a browser",
          {},
          {Option::text("out", "FILE", "the page").by_default("play.html"),
           Option::text("agent", "SPEC",
                        "an opponent to carry, with its game, instead of the shipped games")
               .repeated()
               .with_keyword("agents"),
           game_option()},
          run_web};
}

}  // namespace qubic
