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

  // `log` may be null. Throws InputError if the program cannot be run.
  EngineConnection(const CommandLine& command, std::string_view name,
                   std::shared_ptr<ProtocolLog> log);
  EngineConnection(const EngineConnection&) = delete;
  EngineConnection& operator=(const EngineConnection&) = delete;
  ~EngineConnection();  // Asks it to quit, and gives it time to.

  void send(const std::string& command);

  // Shows each line to `on_line`, up to and including the one that starts with `keyword`. Returns
  // the seconds that took, without any for which this process was not running. If the monitor says
  // to stop, a search is told to, and anything else throws Stopped.
  double await(std::string_view keyword, double seconds, const Monitor& monitor,
               const std::function<void(const Words&)>& on_line = {},
               const std::string& reason_if_late = "stalled");

  [[noreturn]] void forfeit(const std::string& reason, const std::string& detail,
                            double seconds_to_exit = 0);

 private:
  void record(ProtocolLog::Direction direction, std::string_view line) const;

  std::shared_ptr<ProtocolLog> log_;
  std::string label_;
  ChildProcess process_;
  std::string last_command_;
  bool ended_ = false;
};

}  // namespace qubic
