#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "eval/outside_engines/protocol_log.h"
#include "support/system/child_process.h"

namespace qubic {

// The conversation with one process of an outside engine. Whatever the engine does wrong throws
// Forfeit, after which the connection is of no more use.
class EngineConnection {
 public:
  using Words = std::vector<std::string_view>;

  // What is waited for.
  struct Answer {
    std::string_view name;
    std::function<bool(const Words&)> is_in;  // It is shown every line.
    std::string_view reason_if_late = "stalled";
    std::string_view command_to_hurry;  // If the protocol has one.
  };

  // `log` may be null. Throws InputError if the program cannot be run.
  EngineConnection(const CommandLine& command, std::string_view name,
                   std::shared_ptr<ProtocolLog> log, std::string command_to_quit);
  EngineConnection(const EngineConnection&) = delete;
  EngineConnection& operator=(const EngineConnection&) = delete;
  ~EngineConnection();  // Asks it to quit, and gives it time to.

  void send(const std::string& command);

  // Returns the seconds that it took, without any for which this process was not running. If the
  // monitor says to stop, the engine is told to hurry, or where it cannot be, this throws Stopped.
  double await(const Answer& answer, double seconds, const Monitor& monitor);

  [[noreturn]] void forfeit(const std::string& reason, const std::string& detail,
                            double seconds_to_exit = 0);

 private:
  void record(ProtocolLog::Direction direction, std::string_view line) const;

  std::shared_ptr<ProtocolLog> log_;
  std::string label_;
  ChildProcess process_;
  std::string command_to_quit_;
  std::string last_command_;
  bool ended_ = false;
};

}  // namespace qubic
