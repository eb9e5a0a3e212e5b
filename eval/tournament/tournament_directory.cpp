#include "eval/tournament/tournament_directory.h"

#include <fcntl.h>
#include <unistd.h>

#include "eval/report/results.h"
#include "eval/report/tournament_report.h"
#include "eval/tournament/game_log.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kTournamentFormat = "qubic-tournament";
constexpr int kTournamentVersion = 1;
constexpr std::string_view kPlanFile = "tournament.json";
constexpr std::string_view kLogFile = "games.jsonl";

std::string limit_text(const Limits& limits) {
  if (limits.clocks)
    return fmt::format("{} s + {} s a move", limits.clocks->left[0], limits.clocks->increment[0]);
  if (limits.seconds) return fmt::format("{:g} ms a move", 1000 * *limits.seconds);
  return limits.nodes ? fmt::format("{} simulations a move", *limits.nodes) : "each agent's own";
}

Json plan_of(const Game& game, const Tournament& tournament) {
  Json plan{{"format", kTournamentFormat},
            {"version", kTournamentVersion},
            {"game", game.name()},
            {"seed", tournament.seed},
            {"games", tournament.games_per_pairing},
            {"gauntlet", tournament.gauntlet},
            {"openings", tournament.openings.spec()},
            {"openings_hash", fmt::format("{:x}", tournament.openings.file_hash())},
            {"limit", limit_text(tournament.limits)},
            {"sprt", tournament.sprt
                         ? Json(fmt::format("{},{}", tournament.sprt->elo0, tournament.sprt->elo1))
                         : Json()},
            {"anchor", tournament.anchor},
            {"names", tournament.names()}};
  for (const AgentFactory& agent : tournament.agents) {
    plan["agents"].push_back(agent.spec);
    plan["model_hashes"].push_back(fmt::format("{:x}", agent.model_hash));
  }
  return parse_json_object(json_line(plan));  // As it will read back, should a name not be UTF-8.
}

void check_plan_fits(const Json& stored, const Json& wanted, const Path& root) {
  for (const auto& [key, value] : wanted.items()) {
    const Json old = stored.value(key, Json());
    // An odd count's last round is laid out differently, so it cannot be played on from.
    const bool more_games = key == "games" && value > old && old.get<std::int64_t>() % 2 == 0;
    if (value == old || more_games || key == "anchor" || key == "version") continue;
    const std::string change =
        key == "games" && value > old ? "'games' is odd, and only an even count can grow"
        : key == "model_hashes"       ? "a model file has changed"
        : key == "openings_hash"
            ? "the openings file has changed"
            : fmt::format("'{}' is {} and cannot become {}", key, shortened(old.dump(), 200),
                          shortened(value.dump(), 200));
    throw InputError("in the tournament at {}, {}; give another --out", root.string(), change);
  }
}

Json read_plan(const Path& root) {
  const std::string text = read_file(root / kPlanFile, 16 * kMegabyte);
  return reading_json((root / kPlanFile).string(), [&] {
    Json plan = parse_json_object(text);
    expect_format(plan, kTournamentFormat, kTournamentVersion);
    Rules::parse(plan.at("game").get<std::string>());
    return plan;
  });
}

}  // namespace

bool StoredTournament::is_at(const Path& root) { return std::filesystem::exists(root / kPlanFile); }

StoredTournament::StoredTournament(const Path& root)
    : root_(root), plan_(read_plan(root)), game_(plan_["game"].get<std::string>()) {}

Standings StoredTournament::empty_standings() const {
  return reading_json((root_ / kPlanFile).string(), [&] {
    const auto names = plan_.at("names").get<std::vector<std::string>>();
    const auto games = plan_.at("games").get<std::int64_t>();
    const auto anchor = plan_.at("anchor").get<std::size_t>();
    if (names.size() < 2 || names.size() > Schedule::kMostAgents || anchor >= names.size() ||
        games < 1 || games > Schedule::kMostGames) {
      throw InputError("damaged: the agents, anchor or games are out of range");
    }
    const Json& sprt = plan_.at("sprt");
    return Standings(
        names, Schedule(names.size(), plan_.at("gauntlet").get<bool>(), games),
        sprt.is_null() ? std::nullopt : std::optional(Sprt::parse(sprt.get<std::string>())),
        anchor);
  });
}

std::uintmax_t StoredTournament::read_games(Standings& standings) const {
  return read_game_log(game_, root_ / kLogFile, [&](std::int64_t number, PlayedGame played) {
    if (number >= standings.schedule().games() || standings.has(number))
      throw InputError("damaged: game {} is repeated or not in the schedule", number + 1);
    standings.add(number, std::move(played));
  });
}

PlayedGame StoredTournament::find_game(std::int64_t number) const {
  std::optional<PlayedGame> found;
  read_game_log(game_, root_ / kLogFile, [&](std::int64_t logged, PlayedGame played) {
    if (logged == number) found = std::move(played);
  });
  if (!found || number >= empty_standings().schedule().games())
    throw InputError("{} has no game {}", root_.string(), number + 1);
  return *found;
}

void StoredTournament::publish_report(const Standings& standings, const Path& file) const {
  const std::string conditions = reading_json((root_ / kPlanFile).string(), [&] {
    return fmt::format("Openings: {}. Limit: {}. Seed: {}.",
                       plan_.at("openings").get<std::string>(),
                       plan_.at("limit").get<std::string>(), plan_.at("seed").dump());
  });
  publish_file(file, tournament_report(game_, standings, conditions));
}

Standings play_in_directory(const Game& game, const Tournament& tournament, const Path& root,
                            int threads) {
  if (!StoredTournament::is_at(root)) DirectoryLock::require_unused(root, "tournament");
  const DirectoryLock lock(root);
  const Json plan = plan_of(game, tournament);
  Standings standings = tournament.empty_standings();
  std::uintmax_t logged_bytes = 0;
  if (StoredTournament::is_at(root)) {
    const StoredTournament earlier(root);
    reading_json("--out", [&] { check_plan_fits(earlier.plan(), plan, root); });
    logged_bytes = earlier.read_games(standings);
    fmt::print(stderr, "resuming {} after {} games\n", root.string(),
               with_commas(standings.games_played()));
  }
  remove_unpublished_files(root);
  publish_file(root / kPlanFile, json_document(plan));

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
  try {
    continue_tournament(
        tournament, standings, threads, [&](std::int64_t number, const PlayedGame& played) {
          constexpr double kSecondsBetweenReports = 5;
          const auto [first, second] = standings.schedule().slot(number).seated;
          check_written(log.write_all(
              game_log_line(number, {standings.name(first), standings.name(second)}, played)));
          if (since_published.seconds() > kSecondsBetweenReports) publish();
        });
  } catch (const Interrupted&) {
    publish();
    fmt::print(stderr, "{} kept; the same command goes on from there\n",
               counted(standings.games_played(), "game"));
    throw;
  }
  check_written(fsync(log.number()) == 0);
  publish();
  return standings;
}

}  // namespace qubic
