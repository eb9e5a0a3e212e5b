#include "eval/outside_engines/engine_connection.h"

#include <algorithm>

#include "eval/agents/forfeit.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr double kSecondsToWindUp = 2;

}  // namespace

EngineConnection::EngineConnection(const CommandLine& command, std::string_view name,
                                   std::shared_ptr<ProtocolLog> log, std::string command_to_quit)
    : log_(std::move(log)),
      label_(log_ ? log_->label_for(name) : ""),
      process_(command,
               [this](const std::string& line) { record(ProtocolLog::Direction::kStderr, line); }),
      command_to_quit_(std::move(command_to_quit)) {}

EngineConnection::~EngineConnection() {
  if (ended_) return;
  record(ProtocolLog::Direction::kToEngine, command_to_quit_);
  process_.send(command_to_quit_);
  process_.end(kSecondsToWindUp);
}

void EngineConnection::send(const std::string& command) {
  record(ProtocolLog::Direction::kToEngine, command);
  // `isready` follows most commands, and says little about what went wrong.
  last_command_ =
      command == "isready" ? last_command_ + "', then 'isready" : shortened(command, 300);
  if (!process_.send(command)) forfeit("stopped reading", "its input is full");
}

double EngineConnection::await(const Answer& answer, double seconds, const Monitor& monitor) {
  constexpr int kMostLines = 100'000;
  // Waiting in slices shows when we were suspended or starved: a slice then takes far too long.
  constexpr double kSlice = 0.01;
  constexpr double kLongestSlice = 0.06;
  double waited = 0;
  bool told_to_stop = false;
  std::string last_line;
  for (int lines = 0; lines < kMostLines;) {
    const Stopwatch slice;
    if (!told_to_stop && monitor.should_stop()) {
      if (answer.command_to_hurry.empty()) throw Stopped();
      send(std::string(answer.command_to_hurry));
      told_to_stop = true;
      seconds = std::min(seconds, waited + kSecondsToWindUp);
    }
    const auto [status, line] = process_.read({}, std::min(kSlice, seconds - waited));
    if (const double taken = slice.seconds(); taken < kLongestSlice) waited += taken;

    if (status == LineReader::Status::kTooLong) break;
    if (status == LineReader::Status::kEnd)
      forfeit("closed its output", fmt::format("no {} came", answer.name), kSecondsToWindUp);
    const Words parts = words(line);
    if (status == LineReader::Status::kLine) {
      ++lines;
      if (!parts.empty()) last_line = line;
      record(ProtocolLog::Direction::kFromEngine, line);
    }
    if (!parts.empty() && answer.is_in(parts)) return waited;
    if (waited >= seconds)
      forfeit(std::string(answer.reason_if_late),
              fmt::format("no {} within {:.3g} s{}", answer.name, seconds,
                          last_line.empty() ? "" : ", after the line " + quote(last_line)));
  }
  forfeit("flooded its output", fmt::format("no {} came", answer.name));
}

void EngineConnection::forfeit(const std::string& reason, const std::string& detail,
                               double seconds_to_exit) {
  ended_ = true;
  const auto [how, errors] = process_.end(seconds_to_exit);
  throw Forfeit(how ? "exited " + *how : reason,
                fmt::format("{}; the last command was '{}'{}{}", detail, last_command_,
                            errors.empty() ? "" : "; its stderr ended with: ", errors));
}

void EngineConnection::record(ProtocolLog::Direction direction, std::string_view line) const {
  if (log_) log_->write(label_, direction, line);
}

}  // namespace qubic
