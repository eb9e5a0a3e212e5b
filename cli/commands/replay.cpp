#include <fmt/format.h>

#include "api/matches/matches.h"
#include "cli/commands/commands.h"
#include "cli/console/game_view.h"
#include "cli/console/players.h"
#include "cli/console/prompt.h"
#include "cli/console/style_options.h"

namespace qubic {
namespace {

void replay(const GameRecord& whole, const Request& request) {
  const double delay = *request.real("delay");
  GameRecord shown = whole.first_plies(0);
  const GameView view(shown, style_from(request));
  Prompt prompt(request.context.monitor);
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

void run_replay(const Request& request) {
  with_stored_game(request, [&](const GameRecord& record) { replay(record, request); });
}

}  // namespace

Command replay_command() {
  return {{"replay",
           "Show a saved game, or one from a tournament, move by move",
           {"FILE|DIR", 1, 1},
           {number_option(), delay_option(), layout_option(), colour_option()}},
          run_replay};
}

}  // namespace qubic
