#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "cli/commands/commands.h"
#include "cli/ugi/ugi_engine.h"
#include "support/system/line_reader.h"

namespace qubic {
namespace {

ExitStatus run_ugi(const Arguments& arguments, const Context& context) {
  const std::optional<std::string> spec = arguments.text("agent");

  UgiEngine engine(context.agents, context.monitor, arguments.rules(), spec,
                   arguments.seed().value_or(1), [](const std::string& line) {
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
  return ExitStatus::kDone;
}

}  // namespace

Command ugi_command() {
  return {"ugi",
          "Be an engine for a match runner, over the Universal Game Interface",
          {},
          {{"agent", "SPEC", "who plays (default: the shipped model)"}, kGameFlag, kSeedFlag},
          run_ugi};
}

}  // namespace qubic
