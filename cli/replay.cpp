#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console/game_view.h"
#include "cli/console/prompt.h"

namespace qubic {
namespace {

ExitStatus run_replay(const Arguments& arguments) {
  const GameRecord whole = GameRecord::load(arguments.operands()[0]);
  const double delay = arguments.real("delay", 0, 3600).value_or(1);
  const Game game(whole.rules);
  GameRecord shown = whole;
  shown.turns.clear();
  const GameView view(game, shown, Style::from(arguments));
  Prompt prompt;
  fmt::print("{}{}", view.title(), view.screen());
  for (const GameRecord::Turn& turn : whole.turns) {
    if (!prompt.pause(delay)) return ExitStatus::kDone;
    shown.turns.push_back(turn);
    fmt::print("\n{}", shown.history(game).is_over() ? view.ending() : view.screen());
  }
  if (!shown.history(game).is_over()) fmt::print("The game stops here, unfinished.\n");
  return ExitStatus::kDone;
}

}  // namespace

Command replay_command() {
  return {
      "replay",
      "Show a saved game move by move",
      {"FILE", 1, 1},
      {{"delay", "SECONDS", "the pause between moves, which Enter skips (default 1)"}, kColorFlag},
      run_replay};
}

}  // namespace qubic
