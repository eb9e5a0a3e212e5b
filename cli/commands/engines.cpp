#include <unistd.h>

#include <cstdio>

#include "cli/commands/commands.h"
#include "cli/engines/gomocup_engine.h"
#include "cli/engines/ugi_engine.h"
#include "support/system/line_reader.h"

namespace qubic {
namespace {

void send_to_manager(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

// Hands the engine each line of the input, until either has had enough.
template <typename Engine>
void serve(Engine& engine, const Monitor& monitor) {
  LineReader input(STDIN_FILENO);
  while (true) {
    const auto [status, line] = input.read(monitor);
    if (status == LineReader::Status::kTooLong) engine.report_error("the line is too long");
    if (status == LineReader::Status::kEnd || !engine.handle(line)) break;
  }
}

void run_ugi(const Request& request) {
  const Context& context = request.context;
  UgiEngine engine(context.agents, context.monitor, request.rules(), request.text("agent"),
                   request.seed(), send_to_manager);
  serve(engine, context.monitor);
  engine.finish_search();
  context.monitor.throw_if_stopped();
}

void run_gomocup(const Request& request) {
  const Context& context = request.context;
  const std::optional<std::string> spec = request.text("agent");
  if (spec) {  // A bad spec is the user's to mend, and a manager might hide the ERROR.
    const Game game(context.game_of_models({*spec}).value_or(Rules::parse("gomoku")));
    context.agents.load(game, *spec);
  }
  GomocupEngine engine(context.agents, context.monitor, spec, request.seed(), send_to_manager);
  serve(engine, context.monitor);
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
