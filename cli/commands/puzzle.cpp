
#include "api/coaching/coaching.h"
#include "cli/commands/commands.h"
#include "cli/console/console_puzzle.h"
#include "cli/console/style_options.h"
#include "support/core/text.h"

namespace qubic {
namespace {

bool wants_another(Prompt& prompt) {
  while (const std::optional<std::string> line = prompt.ask("Another? (y, n): ")) {
    const std::string answer = lower_case(*line);
    if (answer.empty() || answer == "y" || answer == "yes") return true;
    if (answer == "n" || answer == "no") break;
    fmt::print("Please answer y or n.\n");
  }
  return false;
}

void set_puzzles(const Request& request) {
  using enum ConsolePuzzle::End;
  const Game game(request.rules());
  const Monitor& monitor = request.context.monitor;
  Style style = style_from(request);
  PuzzleJob job(request, game);
  Prompt prompt(monitor);
  std::int64_t tried = 0;
  std::int64_t solved = 0;
  for (std::int64_t number = 1;; ++number) {
    const Puzzle puzzle = job.finder.next(job.wish);
    ConsolePuzzle console(game, puzzle, style, prompt, monitor);
    const ConsolePuzzle::End end = console.run(job.wish.misfit_text(game, puzzle));
    if (end == kSolved || console.is_first_try_spoilt()) ++tried;
    if (end == kSolved && !console.is_first_try_spoilt()) ++solved;
    if (end == kQuit || number == request.whole("count") || !wants_another(prompt)) break;
  }
  if (tried > 0) fmt::print("You solved {} of {} at the first try.\n", solved, tried);
}

}  // namespace

Command puzzle_command() {
  return {with_options(puzzle_operation(), {layout_option(), colour_option()}), set_puzzles};
}

}  // namespace qubic
