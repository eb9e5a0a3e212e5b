#include "api/host/host.h"
#include "api/matches/matches.h"
#include "eval/report/results.h"
#include "eval/stored_tournament/tournament_directory.h"
#include "eval/tournament/tournament_config.h"
#include "support/core/text.h"
#include "support/formats/settings_file.h"

namespace qubic {
namespace {

// Each of these is the config key of its keyword.
std::vector<Option> tournament_keys() {
  return {
      Option::text("agent", "SPEC",
                   "an entrant, such as threat or model:file=runs/mine,sims=100; repeat for each")
          .repeated()
          .with_keyword("agents"),
      Option::text("run", "DIR", "enter every saved model of a training run")
          .repeated()
          .with_keyword("runs"),
      Option::choice("run-threats",
                     "whether those models use threat search (default: as in their run)",
                     {"off", "on"}),
      Option::whole("games",
                    "games per pairing (default 100; in a sequential test, at most 100000)", 1),
      Option::text("openings", "KIND",
                   "balanced (default), random:PLIES, none, a file, or offsets:FILE"),
      Option::a_switch("shuffle", "take a file's openings in an order that depends on the seed"),
      Option::a_switch("gauntlet", "the first agent plays the others, who do not meet"),
      Option::whole("sims", "simulations per move, for agents with no limit of their own", 0),
      Option::real("movetime", "MS", "or milliseconds per move for those agents", 1, 1e8),
      Option::text("clock", "TC",
                   "or a clock for them, such as 10+0.1 for 10 seconds plus 0.1 per move"),
      Option::real("margin", "MS", "how late a move may be before it forfeits", 0, 1e8),
      Option::text("sprt", "ELO0,ELO1", "stop once a sequential test decides between these"),
      Option::text("anchor", "NAME", "the agent rated 0 (default: the first)"),
      game_option(),
      seed_option("the seed of all random choices (default 1)")};
}

Settings::Value value_of_key(const Request& request, const Option& option) {
  switch (option.kind) {
    case Option::Kind::kSwitch:
      return true;
    case Option::Kind::kChoice:
      return request.choice(option.name) == 1;
    case Option::Kind::kWhole:
      return *request.whole(option.name);
    case Option::Kind::kReal:
      return *request.real(option.name);
    case Option::Kind::kText:
      break;
  }
  return option.repeats ? Settings::Value(request.all(option.name)) : *request.text(option.name);
}

// The config, if any, with the options laid over it.
Settings tournament_settings(const Request& request) {
  const ShippedConfigs configs{request.context.host->shipped("configs") / "tournaments"};
  Settings settings =
      request.operands.empty()
          ? Settings()
          : load_settings(configs.resolve(request.operands[0],
                                          "not a config; to resume it, repeat its command"));
  const std::array limits{"sims", "movetime", "clock"};
  if (std::ranges::any_of(limits, [&](const char* name) { return request.has(name); })) {
    for (const char* key : limits) settings.erase(key);
  }
  for (const Option& option : tournament_keys()) {
    if (request.has(option.name))
      settings.assign(option.keyword, value_of_key(request, option), request.spelt(option.name));
  }
  return settings;
}

Result run_tournament(const Request& request) {
  const Monitor& monitor = request.context.monitor;
  const std::optional<std::string> out = request.text("out");
  Settings settings = tournament_settings(request);
  if (out) adopt_earlier_defaults(settings, *out);
  const Game game(tournament_rules(settings));
  const Tournament tournament =
      read_tournament(game, settings, request.context.agents,
                      out ? played_openings(game, *out, monitor) : PlayedOpenings());
  const ChangedAgents changed =
      request.has("allow-changes") ? ChangedAgents::kAllow : ChangedAgents::kRefuse;
  const Standings standings =
      out ? play_in_directory(game, tournament, *out, request.threads(), monitor, changed)
          : play_tournament(tournament, request.threads(), monitor);

  for (const std::string& warning : result_warnings(standings)) monitor.note("warning: " + warning);
  Result result;
  if (standings.games_counted() > 0) {
    result = {results_json(standings), fmt::format("{}\nOpenings: {}.\n", results_text(standings),
                                                   printable(tournament.openings.spec()))};
  }
  if (standings.finished()) return result;
  if (out)
    monitor.note(counted(standings.games_played(), "game") +
                 " kept; the same command goes on from there");
  result.ending = Ending::kInterrupted;
  return result;
}

}  // namespace

Operation tournament_operation() {
  std::vector<Option> options = tournament_keys();
  options.insert(
      options.end(),
      {Option::text("out", "DIR", "keep games, results and a report there; resume if it has some"),
       Option::a_switch("allow-changes", "resume although a model or engine has changed"),
       log_option(), threads_option()});
  return {
      "tournament", "Play agents against each other", {"[CONFIG]", 0, 1}, options, run_tournament};
}

}  // namespace qubic
