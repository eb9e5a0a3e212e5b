#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/console/game_view.h"
#include "cli/console/prompt.h"
#include "eval/tournament/tournament_directory.h"
#include "support/core/text.h"

namespace qubic {
namespace {

struct Recording {
  GameRecord record;
  std::string if_unfinished = "The game stops here, unfinished.";
};

Recording tournament_game(const Path& directory, std::int64_t number) {
  const StoredTournament tournament(directory);
  const PlayedGame played = tournament.find_game(number);
  const Standings standings = tournament.empty_standings();
  const auto [first, second] = standings.schedule().slot(number).seated;
  Recording recording{{.rules = tournament.game().rules(),
                       .start = played.history.start(),
                       .names = {standings.name(first), standings.name(second)}}};
  for (std::size_t ply = 0; ply < played.history.moves().size(); ++ply) {
    const bool in_opening = ply < played.opening_plies();
    recording.record.turns.push_back(
        {played.history.moves()[ply],
         in_opening ? 0 : played.costs[ply - played.opening_plies()].seconds});
  }
  if (played.forfeit) {
    recording.if_unfinished =
        fmt::format("{} forfeited: {}.",
                    standings.name(played.first_player_outcome == Outcome::kLoss ? first : second),
                    *played.forfeit);
  }
  return recording;
}

Recording load_recording(const Arguments& arguments) {
  const Path path = arguments.operands()[0];
  if (StoredTournament::is_at(path))
    return tournament_game(path, arguments.required_integer("number", 1, Budget::kUnlimited) - 1);
  if (arguments.has("number")) throw InputError("--number: {} holds no tournament", path.string());
  return {GameRecord::load(path)};
}

ExitStatus run_replay(const Arguments& arguments) {
  const auto [whole, if_unfinished] = load_recording(arguments);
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
  if (!shown.history(game).is_over()) fmt::print("{}\n", printable(if_unfinished));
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
