#include "eval/tournament.h"

#include "cli/commands.h"
#include "eval/agents.h"
#include "eval/results.h"
#include "support/error.h"

namespace qubic {
namespace {

ExitStatus run_tournament(const Arguments& arguments) {
  const Game game(arguments.rules());
  const std::uint64_t seed = arguments.seed().value_or(1);
  Tournament tournament{
      .openings = with_origin(
          "--openings",
          [&] { return Openings(game, arguments.text("openings").value_or("none"), seed); }),
      .games_per_pairing = arguments.integer("games", 1, 1'000'000'000).value_or(100),
      .seed = seed};
  for (const std::string& spec : arguments.all("agent"))
    tournament.agents.push_back(load_agent(game, spec));
  if (tournament.agents.size() < 2)
    throw InputError("a tournament needs two agents or more: repeat --agent SPEC");
  const Standings standings = play_tournament(tournament, arguments.threads());
  fmt::print("{}", arguments.json() ? json_line(results_json(standings)) : results_text(standings));
  return ExitStatus::kDone;
}

}  // namespace

Command tournament_command() {
  return {"tournament",
          "Play agents against each other",
          {},
          {{"agent", "SPEC", "an entrant; repeat for each", true},
           {"games", "N", "games per pairing (default 100)"},
           {"openings", "KIND", "none (default) or random:PLIES"},
           kGameFlag,
           kSeedFlag,
           kThreadsFlag,
           kJsonFlag},
          run_tournament};
}

}  // namespace qubic
