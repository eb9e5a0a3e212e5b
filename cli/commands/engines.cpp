#include "api/engines/serving.h"
#include "cli/commands/commands.h"

namespace qubic {
namespace {

void run_ugi(const Request& request) {
  const Context& context = request.context;
  serve_ugi(context.agents, request.rules(), request.text("agent"), request.seed(),
            context.monitor);
}

void run_gomocup(const Request& request) {
  const Context& context = request.context;
  const std::optional<std::string> spec = request.text("agent");
  if (spec) {  // A bad spec is the user's to mend, and a manager might hide the ERROR.
    const Game game(context.game_of_models({*spec}).value_or(Rules::parse("gomoku")));
    context.agents.load(game, *spec);
  }
  serve_gomocup(context.agents, spec, request.seed(), context.monitor);
}

Option engines_agent_option() {
  return Option::text("agent", "SPEC", "who plays (default: model)");
}

}  // namespace

Command ugi_command() {
  return {{"ugi",
           "Be an engine for a match runner, over the Universal Game Interface",
           {},
           {engines_agent_option(), game_option(), seed_option().by_default(1)}},
          run_ugi};
}

Command gomocup_command() {
  return {{"gomocup",
           "Be a Gomoku engine for a match manager, over Gomocup's protocol",
           {},
           {engines_agent_option(), seed_option().by_default(1)}},
          run_gomocup};
}

}  // namespace qubic
