#include <random>

#include "cli/commands/commands.h"
#include "cli/console/console_game.h"
#include "cli/console/console_review.h"
#include "cli/players.h"
#include "cli/stored_game.h"
#include "engine/rules/position_reader.h"
#include "play/coach/coach_json.h"
#include "support/core/error.h"

namespace qubic {
namespace {

// The person takes the side to move.
void play_on(const History& history, const AgentFactory& opponent, ConsoleOptions options,
             std::uint64_t seed, const Context& context, Prompt& prompt) {
  const std::unique_ptr<Agent> agent = opponent.create();
  const int opponents_seat = index_of(other(history.position().mover()));
  GameRecord record{history};
  record.players.fill({std::string(kHuman), user_name()});
  record.players[opponents_seat] = {opponent.spec, opponent.name};
  std::array<Agent*, 2> agents{};
  agents[opponents_seat] = agent.get();
  for (bool again = true; again; ++seed) {
    Session session(record, agents, seed, true, context.monitor);
    again = ConsoleGame(session, context, options, prompt, seed, std::nullopt).run();
  }
}

void review(const History& history, const Arguments& arguments, const Context& context) {
  const Game& game = history.game();
  const Style style = Style::from(arguments);
  ReviewOptions options = console_review_options(context.monitor);
  // A budget in nodes alone asks for a result that repeats.
  options.seconds =
      arguments.real("seconds", 0, 1e7).value_or(arguments.has("nodes") ? 0 : options.seconds);
  options.threads = options.seconds > 0 ? arguments.threads() : 1;
  options.nodes = arguments.integer("nodes", 0, Budget::kUnlimited).value_or(options.nodes);
  options.seed = arguments.seed().value_or(options.seed);
  const std::string opponent = opponents_spec(arguments, context.agents, game.rules());
  const AgentFactory analyst = context.agents.load(
      game, arguments.text("agent").value_or(default_analyst(context.agents, game.rules())));

  Prompt prompt(context.monitor);
  const Review found = with_origin("--agent", [&] {
    return arguments.json() ? review_game(history, analyst, options)
                            : review_aloud(history, analyst, options, style, prompt);
  });
  if (arguments.json()) return fmt::print("{}", json_line(review_json(found, analyst.spec)));
  if (const std::optional<std::size_t> plies = step_through(found, style, prompt)) {
    play_on(history.first_plies(*plies), context.agents.load(game, opponent), {style},
            arguments.seed().value_or(std::random_device()()), context, prompt);
  }
}

ExitStatus run_review(const Arguments& arguments, const Context& context) {
  const std::optional<std::string> moves = arguments.text("position");
  if (moves.has_value() != arguments.operands().empty())
    throw InputError(
        "give one of: a saved game, a tournament with --number, or --position with moves");
  arguments.forbid_both("position", "number");
  if (moves) {
    const Game game(arguments.rules());
    const History history = with_origin("--position", [&] { return read_history(game, *moves); });
    if (history.moves().empty()) throw InputError("--position: there are no moves to review");
    review(history, arguments, context);
    return ExitStatus::kDone;
  }
  with_stored_game(arguments, context.monitor, [&](const GameRecord& record) {
    if (arguments.has("game") && arguments.rules() != record.game().rules())
      throw InputError("--game: the stored game is {}", record.game().name());
    review(record.history, arguments, context);
  });
  return ExitStatus::kDone;
}

}  // namespace

Command review_command() {
  return {
      "review",
      "Find a game's mistakes, step through it, and play on from any turn",
      {"[FILE|DIR]", 0, 1},
      {kNumberFlag,
       {"position", "MOVES", "review these moves, or a position and then moves"},
       {"agent", "SPEC", "the model or rollout agent that estimates (default: the shipped model)"},
       {"seconds", "S",
        "the most time for proving where it was lost (default 25, or 0 with --nodes)"},
       {"nodes", "N", "the solver's budget for a first look at the whole game (default 60000)"},
       kThreadsFlag,
       kLevelFlag,
       kGameFlag,
       kLayoutFlag,
       kColorFlag,
       kSeedFlag,
       kJsonFlag},
      run_review};
}

}  // namespace qubic
