#include <limits>

#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "eval/report/results.h"
#include "eval/tournament/tournament_config.h"
#include "eval/tournament/tournament_directory.h"
#include "support/core/text.h"
#include "support/system/shipped_configs.h"

namespace qubic {
namespace {

// The config, if any, with the flags laid over it.
Settings tournament_settings(const Arguments& arguments) {
  const ShippedConfigs configs{shipped_directory("configs") / "tournaments"};
  Settings settings =
      arguments.operands().empty()
          ? Settings()
          : Settings::load(configs.resolve(arguments.operands()[0],
                                           "not a config; to resume it, repeat its command"));
  const std::array limits{"sims", "movetime", "clock"};
  if (std::ranges::any_of(limits, [&](const char* flag) { return arguments.has(flag); })) {
    for (const char* key : limits) settings.erase(key);
  }
  for (const std::string key : {"game", "openings", "clock", "sprt", "anchor"}) {
    if (const auto text = arguments.text(key)) settings.assign(key, *text, "--" + key);
  }
  for (const std::string key : {"seed", "games", "sims"}) {
    if (const auto number = arguments.integer(key, key == "games" ? 1 : 0,
                                              std::numeric_limits<std::int64_t>::max()))
      settings.assign(key, *number, "--" + key);
  }
  for (const std::string key : {"movetime", "margin"}) {
    if (const auto milliseconds = arguments.real(key, key == "margin" ? 0 : 1, 1e8))
      settings.assign(key, *milliseconds, "--" + key);
  }
  for (const std::string key : {"gauntlet", "shuffle"}) {
    if (arguments.has(key)) settings.assign(key, true, "--" + key);
  }
  if (const auto choice = arguments.choice("run-threats", {"off", "on"}))
    settings.assign("run_threats", choice == 1, "--run-threats");
  if (const auto out = arguments.text("out")) adopt_earlier_defaults(settings, *out);
  for (const std::string flag : {"agent", "run"}) {
    if (arguments.has(flag)) settings.assign(flag + "s", arguments.all(flag), "--" + flag);
  }
  return settings;
}

ExitStatus run_tournament(const Arguments& arguments, const Context& context) {
  Settings settings = tournament_settings(arguments);
  const int threads = arguments.threads();
  const Game game(tournament_rules(settings));
  const Tournament tournament = read_tournament(game, settings, context.agents);
  const std::optional<std::string> out = arguments.text("out");
  const Standings standings =
      out ? play_in_directory(
                game, tournament, *out, threads, context.monitor,
                arguments.has("allow-changes") ? ChangedAgents::kAllow : ChangedAgents::kRefuse)
          : play_tournament(tournament, threads, context.monitor);

  for (const std::string& warning : result_warnings(standings))
    context.monitor.note("warning: " + warning);
  if (standings.games_counted() > 0 && arguments.json()) {
    fmt::print("{}", json_line(results_json(standings)));
  } else if (standings.games_counted() > 0) {
    fmt::print("{}\nOpenings: {}.\n", results_text(standings),
               printable(tournament.openings.spec()));
  }
  if (standings.finished()) return ExitStatus::kDone;
  if (out)
    context.monitor.note(counted(standings.games_played(), "game") +
                         " kept; the same command goes on from there");
  throw Stopped();
}

}  // namespace

Command tournament_command() {
  return {"tournament",
          "Play agents against each other",
          {"[CONFIG]", 0, 1},
          {{"agent", "SPEC", "an entrant; repeat for each", true},
           {"run", "DIR", "enter every saved model of a training run", true},
           {"run-threats", "on|off",
            "threat search for those models (default: as their run was measured)"},
           {"games", "N", "games per pairing (default 100; with --sprt, at most 100000)"},
           {"openings", "KIND", "balanced (default), random:PLIES, none or a file"},
           {"shuffle", "", "take a file's openings in an order that depends on the seed"},
           {"gauntlet", "", "the first agent plays the others, who do not meet"},
           {"sims", "N", "simulations a move, for agents with no limit of their own"},
           {"movetime", "MS", "milliseconds a move, likewise"},
           {"clock", "TC", "time a game plus seconds a move, likewise: 10+0.1, 1:00+1, 40/60"},
           {"margin", "MS", "how late a move may be before it forfeits"},
           {"sprt", "ELO0,ELO1", "stop once a sequential test decides between these"},
           {"anchor", "NAME", "the agent rated 0 (default: the first)"},
           {"out", "DIR", "keep games, results and a report there; resume if it has some"},
           {"allow-changes", "", "resume although a model or engine has changed"},
           kLogFlag,
           kGameFlag,
           kSeedFlag,
           kThreadsFlag,
           kJsonFlag},
          run_tournament};
}

}  // namespace qubic
