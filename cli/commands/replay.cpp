#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/console/game_view.h"
#include "cli/console/prompt.h"
#include "cli/stored_game.h"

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
  with_stored_game(arguments, context.monitor,
                   [&](const GameRecord& record) { replay(record, arguments, context.monitor); });
  return ExitStatus::kDone;
}

}  // namespace

Command replay_command() {
  return {"replay",
          "Show a saved game, or one from a tournament, move by move",
          {"FILE|DIR", 1, 1},
          {kNumberFlag,
           {"delay", "SECONDS", "the pause between moves, which Enter skips (default 1)"},
           kLayoutFlag,
           kColorFlag},
          run_replay};
}

}  // namespace qubic
