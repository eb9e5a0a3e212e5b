#include <random>

#include "cli/commands/commands.h"
#include "cli/console/console_puzzle.h"
#include "play/coach/coach_json.h"
#include "play/coach/puzzle_finder.h"
#include "support/core/text.h"

namespace qubic {
namespace {

PuzzleWish wish_of(const Arguments& arguments) {
  arguments.forbid_both("difficulty", "threats");
  PuzzleWish wish;
  if (const auto theme = arguments.choice("theme", theme_names()))
    wish.theme = static_cast<Theme>(*theme);
  if (const auto difficulty = arguments.choice("difficulty", difficulty_names()))
    wish.difficulty = static_cast<Difficulty>(*difficulty);
  if (const auto threats = arguments.integer("threats", 1, kMaxCells / 2)) {
    wish.length = static_cast<int>(*threats);
    wish.theme = wish.theme.value_or(Theme::kThreats);
  }
  return wish;
}

bool wants_another(Prompt& prompt) {
  while (const std::optional<std::string> line = prompt.ask("Another? (y, n): ")) {
    const std::string answer = lower_case(*line);
    if (answer.empty() || answer == "y" || answer == "yes") return true;
    if (answer == "n" || answer == "no") break;
    fmt::print("Please answer y or n.\n");
  }
  return false;
}

void set_puzzles(const Game& game, PuzzleFinder& finder, const PuzzleWish& wish, std::int64_t count,
                 Style style, const Monitor& monitor) {
  using enum ConsolePuzzle::End;
  Prompt prompt(monitor);
  std::int64_t tried = 0;
  std::int64_t solved = 0;
  for (std::int64_t number = 1;; ++number) {
    const Puzzle puzzle = finder.next(wish);
    ConsolePuzzle console(game, puzzle, style, prompt, monitor);
    const ConsolePuzzle::End end = console.run(wish.misfit_text(game, puzzle));
    if (end == kSolved || console.is_first_try_spoilt()) ++tried;
    if (end == kSolved && !console.is_first_try_spoilt()) ++solved;
    if (end == kQuit || number == count || !wants_another(prompt)) break;
  }
  if (tried > 0) fmt::print("You solved {} of {} at the first try.\n", solved, tried);
}

ExitStatus run_puzzle(const Arguments& arguments, const Context& context) {
  const Game game(arguments.rules());
  const Style style = Style::from(arguments);
  const PuzzleWish wish = wish_of(arguments);
  const std::optional<std::int64_t> count = arguments.integer("count", 1, 100'000);
  const std::uint64_t seed = arguments.seed().value_or(std::random_device()());
  const AgentFactory player = context.agents.load(
      game, arguments.text("agent").value_or(default_puzzle_player(context.agents, game.rules())));
  PuzzleFinder finder(game, player, context.agents.guide(game), seed, context.monitor);
  if (!arguments.json()) {
    set_puzzles(game, finder, wish, count.value_or(Budget::kUnlimited), style, context.monitor);
    return ExitStatus::kDone;
  }
  Json puzzles = Json::array();
  while (std::ssize(puzzles) < count.value_or(1)) {
    const Puzzle puzzle = finder.next(wish);
    if (const std::string misfit = wish.misfit_text(game, puzzle); !misfit.empty())
      context.monitor.note(misfit);
    puzzles.push_back(puzzle_json(game, puzzle));
  }
  fmt::print("{}", json_line({{"game", game.name()}, {"seed", seed}, {"puzzles", puzzles}}));
  return ExitStatus::kDone;
}

}  // namespace

Command puzzle_command() {
  return {"puzzle",
          "Solve positions from an agent's own games",
          {},
          {{"theme", "THEME", "threats, defence or quiet (default: any)"},
           {"difficulty", "HOW", "easy, medium or hard (default: any)"},
           {"threats", "N", "a win in this many threats, instead of --difficulty"},
           {"count", "N", "stop after this many (default: when you say, or 1 with --json)"},
           {"agent", "SPEC", "whose games they come from (default: level 5)"},
           kGameFlag,
           kLayoutFlag,
           kColorFlag,
           kSeedFlag,
           kJsonFlag},
          run_puzzle};
}

}  // namespace qubic
