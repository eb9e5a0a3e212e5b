// Plays a game with the portable core alone, as a build without files or threads would.

#include "eval/agents/built_in_agents.h"
#include "play/session.h"

int main() {
  using namespace qubic;
  const Game game("cube3");
  const AgentRegistry agents =
      built_in_agents({.ships = [](const Rules&) { return true; },
                       .load =
                           [](const Rules& rules, const std::optional<std::string>& /*file*/) {
                             return Model::untrained(rules, {}, 1);
                           }});
  const auto model = agents.load(game, "model").create();
  const auto random = agents.load(game, "random").create();
  Session session({History(game)}, {model.get(), random.get()}, 1, false);
  while (!session.record().is_over()) session.play_agents_move();
  return session.record().outcome_for(Player::kFirst) == Outcome::kWin ? 0 : 1;
}
