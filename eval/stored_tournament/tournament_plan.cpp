#include "eval/stored_tournament/tournament_plan.h"

#include <fmt/ranges.h>
#include <charconv>
#include <cmath>

#include "eval/report/public_names.h"
#include "migrations/migrations.h"
#include "support/core/text.h"
#include "support/core/version.h"
#include "support/system/files.h"

namespace qubic {
namespace {

std::string describe(const Limits& limits) {
  if (limits.clocks && limits.clocks->period_moves > 0) {
    return fmt::format("{} s for {} moves + {} s a move", limits.clocks->period_seconds,
                       limits.clocks->period_moves, limits.clocks->increment[0]);
  }
  if (limits.clocks)
    return fmt::format("{} s + {} s a move", limits.clocks->left[0], limits.clocks->increment[0]);
  if (limits.seconds) return fmt::format("{:g} ms a move", 1000 * *limits.seconds);
  return limits.nodes ? fmt::format("{} simulations a move", *limits.nodes) : "each agent's own";
}

Json limits_json(const Limits& limits) {
  Json stored = Json::object();
  if (const std::optional<Clocks>& clocks = limits.clocks) {
    stored = {{"clock", clocks->left[0]}, {"increment", clocks->increment[0]}};
    if (clocks->period_moves > 0)
      stored.update({{"period_moves", clocks->period_moves}, {"period", clocks->period_seconds}});
  }
  if (limits.seconds) stored["movetime"] = 1000 * *limits.seconds;
  if (limits.nodes) stored["sims"] = *limits.nodes;
  if (limits.margin) stored["margin"] = 1000 * *limits.margin;
  return stored;
}

Limits limits_from(const Json& stored) {
  Limits limits;
  if (stored.contains("sims")) limits.nodes = stored["sims"];
  if (stored.contains("movetime")) limits.seconds = stored["movetime"].get<double>() / 1000;
  if (stored.contains("clock")) {
    const double base = stored["clock"];
    const double increment = stored.at("increment");
    limits.clocks = Clocks{{base, base},
                           {increment, increment},
                           stored.value("period_moves", 0),
                           stored.value("period", 0.0)};
  }
  if (stored.contains("margin")) limits.margin = stored["margin"].get<double>() / 1000;
  return limits;
}

bool are_alike(const Limits& one, const Limits& two) {
  constexpr double kRounding = 1e-5;  // A description has six digits.
  const double seconds = one.seconds.value_or(0);
  return one.nodes == two.nodes && one.clocks == two.clocks &&
         std::abs(seconds - two.seconds.value_or(0)) <= kRounding * seconds;
}

std::uint64_t hash_from(const std::string& digits) {
  std::uint64_t hash = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), hash, 16);
  if (error != std::errc() || *end != '\0')
    throw InputError("damaged: {} is not a hash", quote(digits));
  return hash;
}

}  // namespace

TournamentPlan TournamentPlan::of(const Game& game, const Tournament& tournament) {
  TournamentPlan plan{.rules = game.rules(),
                      .seed = tournament.seed,
                      .games_per_pairing = tournament.games_per_pairing,
                      .gauntlet = tournament.gauntlet,
                      .openings = tournament.openings.spec(),
                      .openings_hash = tournament.openings.file_hash(),
                      .shuffled = tournament.openings.is_shuffled(),
                      .limits = tournament.limits,
                      .sprt = tournament.sprt,
                      .anchor = tournament.anchor,
                      .names = tournament.names(),
                      .specs = tournament.specs(),
                      .qubic_versions = {std::string(qubic_version())}};
  for (const AgentFactory& agent : tournament.agents) {
    for (const std::string& file : agent.engine_files)
      plan.engine_files[file] = checksum_of_file(file);
    plan.model_hashes.push_back(agent.model_hash);
  }
  // As it will read back, should a name not be UTF-8.
  return from_json(parse_json_object(json_line(plan.to_json())));
}

TournamentPlan TournamentPlan::from_json(Json stored) {
  expect_format(stored, kFormat);
  upgrade_tournament(stored);
  TournamentPlan plan;
  plan.rules = Rules::parse(stored.at("game").get<std::string>());
  stored.at("seed").get_to(plan.seed);
  stored.at("games").get_to(plan.games_per_pairing);
  stored.at("gauntlet").get_to(plan.gauntlet);
  stored.at("openings").get_to(plan.openings);
  plan.openings_hash = hash_from(stored.at("openings_hash"));
  plan.limits = limits_from(stored.at("limits"));
  if (!stored.at("sprt").is_null()) plan.sprt = Sprt::parse(stored["sprt"].get<std::string>());
  stored.at("anchor").get_to(plan.anchor);
  stored.at("names").get_to(plan.names);
  stored.at("agents").get_to(plan.specs);
  for (const Json& hash : stored.at("model_hashes")) plan.model_hashes.push_back(hash_from(hash));

  stored.at("shuffle").get_to(plan.shuffled);
  for (const auto& [file, hash] : stored.at("engine_files").items())
    plan.engine_files[file] = hash_from(hash);
  stored.at("qubic_versions").get_to(plan.qubic_versions);
  stored.at("changes").get_to(plan.changes);
  stored.at("ended_matches").get_to(plan.ended_matches);

  const std::size_t agents = plan.names.size();
  if (plan.qubic_versions.empty() || agents < 2 || agents > Schedule::kMostAgents ||
      plan.anchor >= agents || plan.specs.size() != agents || plan.model_hashes.size() != agents ||
      plan.games_per_pairing < 1 || plan.games_per_pairing > Schedule::kMostGames) {
    throw InputError("damaged: the agents, anchor or games are out of range");
  }
  const Schedule schedule(agents, plan.gauntlet, plan.games_per_pairing);
  for (const auto& [pairing, rounds] : plan.ended_matches) {
    if (pairing >= schedule.pairings().size() || rounds < 1 || rounds > plan.games_per_pairing / 2)
      throw InputError("damaged: 'ended_matches' is out of range");
  }
  return plan;
}

Json TournamentPlan::to_json() const {
  Json stored{{"format", kFormat.name},
              {"version", kFormat.version},
              {"game", rules.name()},
              {"seed", seed},
              {"games", games_per_pairing},
              {"gauntlet", gauntlet},
              {"openings", openings},
              {"openings_hash", fmt::format("{:x}", openings_hash)},
              {"shuffle", shuffled},
              {"limits", limits_json(limits)},
              {"limit", describe(limits)},
              {"sprt", sprt ? Json(fmt::format("{},{}", sprt->elo0, sprt->elo1)) : Json()},
              {"anchor", anchor},
              {"names", names},
              {"agents", specs},
              {"qubic_versions", qubic_versions},
              {"changes", changes},
              {"engine_files", Json::object()},
              {"ended_matches", ended_matches}};
  for (const auto& [file, hash] : engine_files)
    stored["engine_files"][file] = fmt::format("{:x}", hash);
  for (const std::uint64_t hash : model_hashes)
    stored["model_hashes"].push_back(fmt::format("{:x}", hash));
  return stored;
}

Standings TournamentPlan::empty_standings() const {
  Standings standings(names, specs, Schedule(names.size(), gauntlet, games_per_pairing), sprt,
                      anchor);
  for (const auto& [pairing, rounds] : ended_matches) standings.end_match(pairing, rounds);
  return standings;
}

bool TournamentPlan::note_ended_matches(const Standings& standings) {
  const std::size_t known = ended_matches.size();
  for (std::size_t pairing = 0; pairing < standings.matches().size(); ++pairing) {
    if (const auto rounds = standings.matches()[pairing].ended_after)
      ended_matches[pairing] = *rounds;
  }
  return ended_matches.size() > known;
}

std::optional<std::string> TournamentPlan::conflict_with(const TournamentPlan& earlier) const {
  const auto changed = [&](const char* key) {
    return fmt::format("'{}' is {} and cannot become {}", key,
                       shortened(earlier.to_json()[key].dump(), 200),
                       shortened(to_json()[key].dump(), 200));
  };
  if (rules != earlier.rules) return changed("game");
  if (seed != earlier.seed) return changed("seed");
  if (games_per_pairing < earlier.games_per_pairing) return changed("games");
  // An odd count's last round is laid out differently, so it cannot be played on from.
  if (games_per_pairing > earlier.games_per_pairing && earlier.games_per_pairing % 2 != 0)
    return "'games' is odd, and only an even count can grow";
  if (gauntlet != earlier.gauntlet) return changed("gauntlet");
  if (openings != earlier.openings) return changed("openings");
  if (openings_hash != earlier.openings_hash) return "the openings file has changed";
  if (shuffled != earlier.shuffled) return changed("shuffle");
  if (!are_alike(limits, earlier.limits)) return changed("limit");
  if (limits.margin != earlier.limits.margin) return "'margin' cannot change";
  if (sprt != earlier.sprt) return changed("sprt");
  if (names != earlier.names) return changed("names");
  if (specs != earlier.specs) return changed("agents");
  return std::nullopt;
}

std::optional<std::string> TournamentPlan::changed_agent(const TournamentPlan& earlier) const {
  for (std::size_t agent = 0; agent < names.size(); ++agent) {
    if (model_hashes[agent] != earlier.model_hashes[agent])
      return fmt::format("a model file has changed, that of {}", quote(names[agent]));
  }
  for (const auto& [file, hash] : earlier.engine_files) {
    const auto now = engine_files.find(file);
    if (now == engine_files.end() || now->second != hash)
      return fmt::format("an engine has changed, in its file {}", file);
  }
  return std::nullopt;
}

std::string TournamentPlan::conditions() const {
  std::string text = fmt::format("Openings: {}{}. Limit: {}. Seed: {}. Played by qubic {}.",
                                 public_file_name(openings), shuffled ? ", shuffled" : "",
                                 describe(limits), seed, fmt::join(qubic_versions, ", then "));
  for (const std::string& change : changes) {
    const std::size_t which = std::min(change.find(", that of "), change.find(", in its file "));
    text += " " + (which == std::string::npos ? change : change.substr(0, which) + ".");
  }
  return text;
}

}  // namespace qubic
