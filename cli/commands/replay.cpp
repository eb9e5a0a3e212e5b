#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/console/game_view.h"
#include "cli/console/prompt.h"
#include "eval/tournament/tournament_directory.h"
#include "play/saved_game.h"

namespace qubic {
namespace {

void replay(const GameRecord& whole, const Arguments& arguments, const Monitor& monitor) {
  const double delay = arguments.real("delay", 0, 3600).value_or(1);
  GameRecord shown = whole.first_plies(0);
  const GameView view(shown, Style::from(arguments));
  Prompt prompt(monitor);
  fmt::print("{}{}", view.title(), view.screen());
  for (std::size_t plies = 1; plies <= whole.plies(); ++plies) {
    if (!prompt.pause(delay)) return;
    shown = whole.first_plies(plies);
    fmt::print("\n{}", shown.history.is_over() ? view.ending() : view.screen());
  }
  shown = whole;
  if (shown.forfeit) fmt::print("{}", view.forfeit());
  if (!shown.is_over()) fmt::print("The game stops here, unfinished.\n");
}

ExitStatus run_replay(const Arguments& arguments, const Context& context) {
  const Path path = arguments.operands()[0];
  if (StoredTournament::is_at(path)) {
    const std::int64_t number = arguments.required_integer("number", 1, Budget::kUnlimited);
    replay(StoredTournament(path).find_game(number - 1, context.monitor), arguments,
           context.monitor);
  } else {
    if (arguments.has("number"))
      throw InputError("--number: {} holds no tournament", path.string());
    replay(load_saved_game(path).record, arguments, context.monitor);
  }
  return ExitStatus::kDone;
}

}  // namespace

Command replay_command() {
  return {"replay",
          "Show a saved game, or one from a tournament, move by move",
          {"FILE|DIR", 1, 1},
          {{"number", "N", "which of the tournament's games, from 1"},
           {"delay", "SECONDS", "the pause between moves, which Enter skips (default 1)"},
           kColorFlag},
          run_replay};
}

}  // namespace qubic
