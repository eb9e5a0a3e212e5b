#include "eval/stored_tournament/tournament_directory.h"

#include <ranges>

#include "eval/report/public_names.h"
#include "eval/report/results.h"
#include "eval/report/sgf.h"
#include "eval/stored_tournament/game_log.h"
#include "migrations/migrations.h"
#include "support/core/text.h"
#include "support/formats/json_lines.h"
#include "support/system/locks.h"

namespace qubic {
namespace {

constexpr std::string_view kPlanFile = "tournament.json";
constexpr std::string_view kLogFile = "games.jsonl";
constexpr std::string_view kResultsFile = "results.json";
constexpr std::string_view kTableFile = "results.csv";
constexpr std::string_view kReportFile = "report.html";

TournamentPlan read_plan(const Path& root) {
  const std::string text = read_file(root / kPlanFile, 16 * kMegabyte);
  return reading_json((root / kPlanFile).string(),
                      [&] { return TournamentPlan::from_json(parse_json_object(text)); });
}

void refuse_conflict(const TournamentPlan& earlier, const TournamentPlan& plan) {
  if (const auto conflict = plan.conflict_with(earlier))
    throw InputError("{}", *conflict).with_remedy("start another with", "out");
}

// Carries an earlier plan's history over, and adds what has changed since.
void go_on_from(const TournamentPlan& earlier, TournamentPlan& plan, std::int64_t games,
                ChangedAgents changed_agents, const Monitor& monitor) {
  plan.changes = earlier.changes;
  if (const auto change = plan.changed_agent(earlier)) {
    if (changed_agents == ChangedAgents::kRefuse)
      throw InputError("{}", *change)
          .with_remedy("start another elsewhere, or pool the games with", "allow-changes");
    plan.changes.push_back(fmt::format("After {}, {}.", counted(games, "game"), *change));
  }
  const std::string version = plan.qubic_versions.back();
  plan.qubic_versions = earlier.qubic_versions;
  if (version != earlier.qubic_versions.back()) {
    plan.qubic_versions.push_back(version);
    plan.changes.push_back(fmt::format("After {}, qubic's version changed from {} to {}.",
                                       counted(games, "game"), earlier.qubic_versions.back(),
                                       version));
  }
  for (const std::string& change : plan.changes) monitor.note("warning: " + change);
}

// An engine's argument may name its own log or state. Such a file changes during play, and is no
// part of the engine.
class WrittenFiles {
 public:
  explicit WrittenFiles(const Tournament& tournament) {
    for (const AgentFactory& agent : tournament.agents) {
      for (const std::string& file : agent.engine_files | std::views::drop(1))
        times_[file] = time_of(file);
    }
  }

  // Whether there were any.
  bool remove_from(TournamentPlan& plan) const {
    return std::erase_if(plan.engine_files, [&](const auto& entry) {
             return times_.contains(entry.first) && times_.at(entry.first) != time_of(entry.first);
           }) > 0;
  }

 private:
  static std::filesystem::file_time_type time_of(const Path& file) {
    std::error_code gone;
    return std::filesystem::last_write_time(file, gone);
  }

  std::map<std::string, std::filesystem::file_time_type> times_;
};

}  // namespace

bool StoredTournament::is_at(const Path& root) { return std::filesystem::exists(root / kPlanFile); }

StoredTournament::StoredTournament(const Path& root)
    : root_(root), plan_(read_plan(root)), game_(plan_.rules) {}

std::int64_t StoredTournament::games_in_results() const {
  std::int64_t games = 0;
  try {
    const Json results = parse_json_object(read_file(root_ / kResultsFile, 64 * kMegabyte));
    for (const Json& match : results.at("matches")) games += match.at("games").get<int>();
  } catch (const std::exception&) {
    return 0;  // The results are made from the log, and can be made again.
  }
  return games;
}

bool StoredTournament::has_games() const {
  std::error_code absent;
  return games_in_results() > 0 ||
         (std::filesystem::file_size(root_ / kLogFile, absent) > 0 && !absent);
}

std::uintmax_t StoredTournament::read_games(const Game& game, Standings& standings,
                                            const Monitor& monitor) const {
  const std::uintmax_t bytes = read_game_log(
      game, root_ / kLogFile,
      [&](std::int64_t number, GameRecord played) {
        if (number < 0 || number >= standings.schedule().games() ||
            (standings.has(number) && !standings.is_called_off(number)))
          throw InputError("damaged: game {} is repeated or not in the schedule", number + 1);
        standings.add(number, std::move(played));
      },
      monitor);
  if (const std::int64_t expected = games_in_results(); standings.games_played() < expected) {
    throw InputError(
        "{}: it has {}, but {} counts {}; restore it, or delete {} to go on without them",
        (root_ / kLogFile).string(), counted(standings.games_played(), "game"), kResultsFile,
        expected, kResultsFile);
  }
  return bytes;
}

GameRecord StoredTournament::find_game(std::int64_t number, const Monitor& monitor) const {
  const auto found = find_games(number, number + 1, monitor);
  if (found.empty()) throw InputError("{} has no game {}", root_.string(), number + 1);
  return found.at(number);
}

std::map<std::int64_t, GameRecord> StoredTournament::find_games(std::int64_t first,
                                                                std::int64_t end,
                                                                const Monitor& monitor) const {
  const Schedule schedule = plan_.empty_standings().schedule();
  std::map<std::int64_t, GameRecord> found;
  read_game_log(
      game_, root_ / kLogFile,
      [&](std::int64_t number, GameRecord played) {
        if (number < first || number >= std::min(end, schedule.games())) return;
        for (std::size_t seat = 0; seat < played.players.size(); ++seat) {
          const std::size_t agent = schedule.slot(number).seated[seat];
          played.players[seat] = {plan_.specs[agent], plan_.names[agent]};
        }
        found.insert_or_assign(number, std::move(played));
      },
      monitor);
  return found;
}

void StoredTournament::publish_report(const Standings& standings, const Path& file,
                                      const Monitor& monitor) const {
  constexpr std::int64_t kMostLinks = 2000;
  const Path page = boards_beside(file);
  const BoardLinks boards = std::filesystem::exists(page)
                                ? BoardLinks{page.filename(), find_games(0, kMostLinks, monitor)}
                                : BoardLinks();
  publish_file(file, kTournamentReport,
               tournament_report(game_, standings, plan_.conditions(), boards));
}

void StoredTournament::publish_sgf(const Path& file, const Monitor& monitor) const {
  require_sgf_can_hold(game_.rules());
  const Standings named = with_public_names(plan_.empty_standings());
  std::string text;
  for (auto& [number, played] : find_games(0, named.schedule().games(), monitor)) {
    for (std::size_t seat = 0; seat < played.players.size(); ++seat)
      played.players[seat].name = named.name(named.schedule().slot(number).seated[seat]);
    text += sgf_of_game(played, number + 1);
  }
  publish_file(file, kSgfFile, text);
}

Path boards_beside(const Path& report) {
  return report.parent_path() / (report.stem().string() + "-board.html");
}

void adopt_earlier_defaults(Settings& settings, const Path& root) {
  if (!StoredTournament::is_at(root)) return;
  const StoredTournament stored(root);
  if (!settings.has("openings") && stored.has_games())
    settings.assign("openings", stored.plan().openings, root.string());
  keep_earlier_tournament_defaults(settings, stored.plan().qubic_versions.front());
}

PlayedOpenings played_openings(const Game& game, const Path& root, const Monitor& monitor) {
  if (!StoredTournament::is_at(root) || !std::filesystem::exists(root / kLogFile)) return {};
  const TournamentPlan plan = read_plan(root);
  if (plan.openings != "balanced" || plan.rules != game.rules()) return {};
  const Schedule schedule = plan.empty_standings().schedule();
  PlayedOpenings openings;
  const auto note = [&](std::int64_t number, const GameRecord& played) {
    if (number >= 0 && number < schedule.games() && played.history.start() == Position())
      openings.emplace(schedule.slot(number).round,
                       played.history.first_plies(played.opening_plies()).moves());
  };
  read_game_log(game, root / kLogFile, note, monitor);
  return openings;
}

Standings play_in_directory(const Game& game, const Tournament& tournament, const Path& root,
                            int threads, const Monitor& monitor, ChangedAgents changed_agents) {
  if (!StoredTournament::is_at(root)) DirectoryLock::require_unused(root, "tournament");
  const auto is_unrecorded = [](const AgentFactory& agent) { return agent.traits.is_unrecorded; };
  if (StoredTournament::is_at(root) && std::ranges::any_of(tournament.agents, is_unrecorded)) {
    throw InputError(
        "{} holds a tournament, which cannot go on with an agent of Python's, since that may have "
        "changed",
        printable(root.string()));
  }
  const DirectoryLock lock(root);
  lock.warn_if_unguarded(monitor);
  require_replaceable(root / kTableFile, kResultsTable);
  require_replaceable(root / kReportFile, kTournamentReport);

  TournamentPlan plan = TournamentPlan::of(game, tournament);
  Standings standings = tournament.empty_standings();
  std::uintmax_t logged_bytes = 0;
  std::optional<StoredTournament> stored;
  if (StoredTournament::is_at(root)) stored.emplace(root);
  if (stored && stored->has_games()) {
    const StoredTournament& earlier = *stored;
    const auto in_root = [&](auto check) {
      with_origin("the tournament at " + root.string(), check);
    };
    in_root([&] { refuse_conflict(earlier.plan(), plan); });
    plan.ended_matches = earlier.plan().ended_matches;
    for (const auto& [pairing, rounds] : plan.ended_matches) standings.end_match(pairing, rounds);
    logged_bytes = earlier.read_games(game, standings, monitor);
    in_root([&] {
      go_on_from(earlier.plan(), plan, standings.games_played(), changed_agents, monitor);
    });
    monitor.note(fmt::format("resuming {} after {} games", root.string(),
                             with_commas(standings.games_played())));
  }
  remove_drafts(root);
  const auto publish_plan = [&] {
    publish_file(root / kPlanFile, kStateOfAJob, json_document(plan.to_json()));
  };
  publish_plan();

  const JsonLinesWriter log(root / kLogFile, logged_bytes);
  const WrittenFiles written_files(tournament);
  Stopwatch since_published;
  const auto publish = [&] {
    log.sync();  // The results must never count a game that the log could lose.
    const bool has_ended_matches = plan.note_ended_matches(standings);
    if (written_files.remove_from(plan) || has_ended_matches) publish_plan();
    publish_file(root / kResultsFile, kStateOfAJob, json_document(results_json(standings)));
    publish_file(root / kTableFile, kResultsTable, results_csv(standings));
    publish_file(root / kReportFile, kTournamentReport,
                 tournament_report(game, standings, plan.conditions()));
    since_published = {};
  };
  const auto keep = [&](std::int64_t number, const GameRecord& played) {
    constexpr double kSecondsBetweenReports = 5;
    if (standings.games_played() == 0 && written_files.remove_from(plan)) publish_plan();
    if (plan.note_ended_matches(standings)) publish_plan();
    log.append(game_log_entry(number, played));
    if (since_published.seconds() > kSecondsBetweenReports) publish();
  };
  continue_tournament(tournament, standings, threads, keep, monitor);
  publish();
  if (std::filesystem::exists(boards_beside(root / kReportFile)))
    StoredTournament(root).publish_report(standings, root / kReportFile, {});
  return standings;
}

}  // namespace qubic
