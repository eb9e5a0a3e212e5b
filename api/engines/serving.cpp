#include "api/engines/serving.h"

#include <unistd.h>

#include <cstdio>

#include "api/engines/gomocup_engine.h"
#include "api/engines/ugi_engine.h"
#include "support/system/line_reader.h"

namespace qubic {
namespace {

void send_to_manager(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

// Hands the engine each line of the input, until either has had enough.
template <typename Engine>
void feed_input_to(Engine& engine, const Monitor& monitor) {
  LineReader input(STDIN_FILENO);
  while (true) {
    const auto [status, line] = input.read(monitor);
    if (status == LineReader::Status::kTooLong) engine.report_error("the line is too long");
    if (status == LineReader::Status::kEnd || !engine.handle(line)) break;
  }
}

}  // namespace

void serve_ugi(const AgentRegistry& agents, const Rules& rules,
               const std::optional<std::string>& spec, std::uint64_t seed, const Monitor& monitor) {
  UgiEngine engine(agents, monitor, rules, spec, seed, send_to_manager);
  feed_input_to(engine, monitor);
  engine.finish_search();
  monitor.throw_if_stopped();
}

void serve_gomocup(const AgentRegistry& agents, const std::optional<std::string>& spec,
                   std::uint64_t seed, const Monitor& monitor) {
  GomocupEngine engine(agents, monitor, spec, seed, send_to_manager);
  feed_input_to(engine, monitor);
}

}  // namespace qubic
