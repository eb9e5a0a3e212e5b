#include <unistd.h>

#include <cstdio>

#include "cli/commands/commands.h"
#include "cli/ugi/ugi_engine.h"
#include "support/system/line_reader.h"

namespace qubic {
namespace {

void run_ugi(const Request& request) {
  const Context& context = request.context;
  const std::optional<std::string> spec = request.text("agent");

  UgiEngine engine(context.agents, context.monitor, request.rules(), spec, request.seed(),
                   [](const std::string& line) {
                     std::puts(line.c_str());
                     std::fflush(stdout);
                   });
  LineReader input(STDIN_FILENO);
  while (true) {
    const auto [status, line] = input.read(context.monitor);
    if (status == LineReader::Status::kTooLong) engine.report_error("the line is too long");
    if (status == LineReader::Status::kEnd || !engine.handle(line)) break;
  }
  engine.finish_search();
  context.monitor.throw_if_stopped();
}

}  // namespace

Command ugi_command() {
  return {{"ugi",
           "Be an engine for a match runner, over the Universal Game Interface",
           {},
           {Option::text("agent", "SPEC", "who plays (default: the shipped model)"), game_option(),
            seed_option().by_default(1)}},
          run_ugi};
}

}  // namespace qubic
