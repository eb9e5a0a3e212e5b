#include "cli/console/players.h"

#include <cstdlib>

#include "play/levels/levels.h"

namespace qubic {

Option level_option() {
  return Option::text("level", "LEVEL",
                      "your opponent's strength: 1 to 8, or easy, medium, hard or expert")
      .suggesting(level_names());
}

Option delay_option() {
  return Option::real("delay", "SECONDS",
                      "the pause between the moves that you watch, which Enter skips", 0, 3600)
      .by_default(1);
}

std::string opponents_spec(const Request& request, const Game& game) {
  return request.parsed("level", level_spec).value_or(usual_opponent(game.rules()));
}

std::string user_name() {
  const char* const user = std::getenv("USER");
  return user != nullptr && *user != '\0' ? user : "player";
}

}  // namespace qubic
