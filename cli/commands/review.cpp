#include <random>

#include "api/coaching/coaching.h"
#include "api/matches/matches.h"
#include "cli/commands/commands.h"
#include "cli/console/console_game.h"
#include "cli/console/console_review.h"
#include "cli/console/players.h"
#include "cli/console/style_options.h"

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

void review_at_the_console(const Request& request) {
  with_game_to_review(request, [&](const History& history) {
    const Context& context = request.context;
    const Style style = style_from(request);
    const std::string opponent = opponents_spec(request, history.game());
    Prompt prompt(context.monitor);
    const Review review = review_aloud(history, ReviewJob(request, history.game()), style, prompt);
    if (const std::optional<std::size_t> plies = step_through(review, style, prompt)) {
      play_on(history.first_plies(*plies), context.agents.load(history.game(), opponent), {style},
              request.has("seed") ? request.seed() : std::random_device()(), context, prompt);
    }
  });
}

}  // namespace

Command review_command() {
  return {with_options(review_operation(), {level_option(), layout_option(), colour_option()}),
          review_at_the_console};
}

}  // namespace qubic
