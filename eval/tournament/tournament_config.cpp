#include "eval/tournament/tournament_config.h"

#include <algorithm>
#include <limits>

#include "eval/installed/installed_agents.h"
#include "eval/tournament/time_control.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"
#include "support/formats/settings_file.h"

namespace qubic {
namespace {

Limits read_limits(Settings& settings) {
  std::int64_t simulations = 0;
  double milliseconds = 0;
  std::string clock;
  settings.read("sims", simulations, 0, 1'000'000'000);
  settings.read("movetime", milliseconds, 1, 1e8);
  settings.read("clock", clock);
  double margin = 0;
  settings.read("margin", margin, 0, 1e8);

  Limits limits;
  for (const std::string key : {"sims", "movetime", "clock"}) {
    if (!settings.has(key)) continue;
    with_origin(settings.origin(key), [&] {
      if (limits.any()) throw InputError("give only one of sims, movetime and clock");
      if (key == "sims") limits.nodes = simulations;
      if (key == "movetime") limits.seconds = milliseconds / 1000;
      if (key == "clock") limits = parse_time_control(clock);
    });
  }
  if (settings.has("margin")) limits.margin = margin / 1000;
  return limits;
}

// Whether a run's own evaluations use threat search, which by default they do if its self-play
// does.
bool is_measured_with_threats(const Path& run) {
  if (!std::filesystem::exists(run / "config.toml")) return true;
  Settings config = load_settings(run / "config.toml");
  bool trained_with = true;
  std::optional<bool> measured_with;
  config.read("self_play.threats", trained_with);
  config.read("evaluation.threats", measured_with);
  return measured_with.value_or(trained_with);
}

// Specs for a run's saved models, oldest first, named after the run and the iteration.
std::vector<std::string> saved_model_specs(const Path& run, std::optional<bool> threats) {
  const std::vector<Path> files = files_in(run / "models", ".h5");
  if (files.empty()) throw InputError("{} is not a run with saved models", run.string());
  if (!threats) threats = is_measured_with_threats(run);
  std::vector<std::string> specs;
  for (const Path& file : files) {
    const std::string number = file.stem();
    const std::string name =
        directory_name(run) + "@" +
        number.substr(std::min(number.find_first_not_of('0'), number.size() - 1));
    specs.push_back(fmt::format("model:file={},{}name={}", Spec::quote_value(file.string()),
                                *threats ? "" : "threats=off,", Spec::quote_value(name)));
  }
  return specs;
}

std::vector<std::string> entrant_specs(Settings& settings) {
  std::vector<std::string> specs;
  std::vector<std::string> runs;
  std::optional<bool> threats;
  settings.read("agents", specs);
  settings.read("runs", runs);
  settings.read("run_threats", threats);
  for (const std::string& run : runs) {
    std::ranges::copy(with_origin(settings.origin("runs"),
                                  [&] { return saved_model_specs(expand_home(run), threats); }),
                      std::back_inserter(specs));
  }
  return specs;
}

std::vector<AgentFactory> load_entrants(const Game& game, const Settings& settings,
                                        const AgentRegistry& registry,
                                        const std::vector<std::string>& specs) {
  if (specs.size() < 2)
    throw InputError("a tournament needs two agents or more")
        .with_remedy("name all of them with", "agents");
  if (specs.size() > Schedule::kMostAgents)
    throw InputError("more than the limit of {} agents", Schedule::kMostAgents);
  std::vector<AgentFactory> agents;
  for (const std::string& spec : specs) {
    agents.push_back(with_origin(settings.origin(settings.has("agents") ? "agents" : "runs"),
                                 [&] { return registry.load(game, spec); }));
  }
  return agents;
}

}  // namespace

Rules tournament_rules(Settings& settings) {
  std::string name;
  settings.read("game", name);
  if (!settings.has("game")) return game_of_models(entrant_specs(settings)).value_or(Rules());
  return with_origin(settings.origin("game"), [&] { return Rules::parse(name); });
}

Tournament read_tournament(const Game& game, Settings& settings, const AgentRegistry& agents,
                           PlayedOpenings played) {
  std::int64_t seed = 1;
  std::int64_t games = settings.has("sprt") ? 100'000 : 100;
  bool gauntlet = false;
  bool shuffle = false;
  std::string openings;
  std::string sprt;
  std::string anchor;
  settings.read_version({"tournament config", 1});
  const std::vector<std::string> specs = entrant_specs(settings);
  settings.read("seed", seed, 0, std::numeric_limits<std::int64_t>::max());
  settings.read("games", games, 1, Schedule::kMostGames);
  settings.read("gauntlet", gauntlet);
  settings.read("openings", openings);
  settings.read("shuffle", shuffle);
  settings.read("sprt", sprt);
  settings.read("anchor", anchor);
  const Limits limits = read_limits(settings);
  settings.finish();

  const OpeningJudge judge = OpeningJudge::shipped(game, agents);
  Tournament tournament{.agents = load_entrants(game, settings, agents, specs),
                        .openings = settings.has("openings")
                                        ? with_origin(settings.origin("openings"),
                                                      [&] {
                                                        return Openings(game, openings, seed,
                                                                        shuffle, std::move(played),
                                                                        judge);
                                                      })
                                        : Openings::by_default(game, seed, judge),
                        .games_per_pairing = games,
                        .gauntlet = gauntlet,
                        .seed = static_cast<std::uint64_t>(seed),
                        .limits = limits};
  for (const AgentFactory& agent : tournament.agents) {
    if (limits.nodes && agent.traits.is_limited_by_time_alone && !agent.traits.own_limit) {
      throw InputError("{}: {} cannot count simulations; give it movetime=MS of its own",
                       settings.origin("sims"), quote(agent.name));
    }
  }
  if (settings.has("sprt")) {
    tournament.sprt = with_origin(settings.origin("sprt"), [&] {
      if (tournament.agents.size() != 2) throw InputError("the test compares exactly two agents");
      return Sprt::parse(sprt);
    });
  }
  if (settings.has("anchor")) {
    const std::vector<std::string> names = tournament.names();
    tournament.anchor = std::ranges::find(names, anchor) - names.begin();
    if (tournament.anchor == names.size())
      throw InputError("{}: {}", settings.origin("anchor"), unknown_name("agent", anchor, names));
  }
  return tournament;
}

}  // namespace qubic
