#include "eval/tournament/tournament_directory.h"

#include <fcntl.h>
#include <unistd.h>

#include "eval/report/results.h"
#include "eval/report/tournament_report.h"
#include "eval/tournament/game_log.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kPlanFile = "tournament.json";
constexpr std::string_view kLogFile = "games.jsonl";

TournamentPlan read_plan(const Path& root) {
  const std::string text = read_file(root / kPlanFile, 16 * kMegabyte);
  return reading_json((root / kPlanFile).string(),
                      [&] { return TournamentPlan::from_json(parse_json_object(text)); });
}

}  // namespace

bool StoredTournament::is_at(const Path& root) { return std::filesystem::exists(root / kPlanFile); }

StoredTournament::StoredTournament(const Path& root)
    : root_(root), plan_(read_plan(root)), game_(plan_.rules) {}

std::uintmax_t StoredTournament::read_games(const Game& game, Standings& standings,
                                            const Monitor& monitor) const {
  return read_game_log(
      game, root_ / kLogFile,
      [&](std::int64_t number, GameRecord played) {
        if (number < 0 || number >= standings.schedule().games() || standings.has(number))
          throw InputError("damaged: game {} is repeated or not in the schedule", number + 1);
        standings.add(number, std::move(played));
      },
      monitor);
}

GameRecord StoredTournament::find_game(std::int64_t number, const Monitor& monitor) const {
  std::optional<GameRecord> found;
  read_game_log(
      game_, root_ / kLogFile,
      [&](std::int64_t logged, GameRecord played) {
        if (logged == number) found = std::move(played);
      },
      monitor);
  const Schedule schedule = plan_.empty_standings().schedule();
  if (!found || number >= schedule.games())
    throw InputError("{} has no game {}", root_.string(), number + 1);
  for (std::size_t seat = 0; seat < found->players.size(); ++seat) {
    const std::size_t agent = schedule.slot(number).seated[seat];
    found->players[seat] = {plan_.specs[agent], plan_.names[agent]};
  }
  return *found;
}

void StoredTournament::publish_report(const Standings& standings, const Path& file) const {
  publish_file(file, tournament_report(game_, standings, plan_.conditions()));
}

Standings play_in_directory(const Game& game, const Tournament& tournament, const Path& root,
                            int threads, const Monitor& monitor) {
  if (!StoredTournament::is_at(root)) DirectoryLock::require_unused(root, "tournament");
  const DirectoryLock lock(root);
  const TournamentPlan plan = TournamentPlan::of(game, tournament);
  Standings standings = tournament.empty_standings();
  std::uintmax_t logged_bytes = 0;
  if (StoredTournament::is_at(root)) {
    const StoredTournament earlier(root);
    if (const auto conflict = plan.conflict_with(earlier.plan())) {
      throw InputError("in the tournament at {}, {}", root.string(), *conflict)
          .with_remedy("start another with", "out");
    }
    logged_bytes = earlier.read_games(game, standings, monitor);
    monitor.note(fmt::format("resuming {} after {} games", root.string(),
                             with_commas(standings.games_played())));
  }
  remove_unpublished_files(root);
  publish_file(root / kPlanFile, json_document(plan.to_json()));

  const StoredTournament stored(root);
  const Descriptor log(
      open((root / kLogFile).c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  const auto check_written = [&](bool written) {
    if (!written)
      throw Failure("{}: cannot write: {}", (root / kLogFile).string(), system_error_text());
  };
  check_written(log.is_open() && ftruncate(log.number(), static_cast<off_t>(logged_bytes)) == 0);

  Stopwatch since_published;
  const auto publish = [&] {
    publish_file(root / "results.json", json_document(results_json(standings)));
    publish_file(root / "results.csv", results_csv(standings));
    stored.publish_report(standings, root / "report.html");
    since_published = {};
  };
  const auto keep = [&](std::int64_t number, const GameRecord& played) {
    constexpr double kSecondsBetweenReports = 5;
    check_written(log.write_all(game_log_line(number, played)));
    if (since_published.seconds() > kSecondsBetweenReports) publish();
  };
  continue_tournament(tournament, standings, threads, keep, monitor);
  check_written(fsync(log.number()) == 0);
  publish();
  return standings;
}

}  // namespace qubic
