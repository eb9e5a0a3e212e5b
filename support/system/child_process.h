#pragma once

#include <sys/types.h>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "support/system/command_line.h"
#include "support/system/line_reader.h"

namespace qubic {

// Another program, talked to in lines. It and whatever it starts are killed on destruction, and
// also if this process dies, even by SIGKILL.
class ChildProcess {
 public:
  using OnErrorLine = std::function<void(const std::string& line)>;

  struct Ending {
    std::optional<std::string> how;  // "with status 3", if it ended by itself.
    std::string last_errors;         // The end of its stderr, on one line.
  };

  // Throws InputError if the program cannot be run. `on_error_line` is called from another thread.
  explicit ChildProcess(const CommandLine& command, OnErrorLine on_error_line = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { kill(); }

  // Never blocks: false if the program has stopped reading.
  bool send(const std::string& line) const { return input_.write_all(line + '\n'); }

  LineReader::Result read(const Monitor& monitor, double timeout_seconds) {
    return reader_.read(monitor, timeout_seconds);
  }

  // Closes its input, gives it this long to exit, and kills it.
  Ending end(double grace_seconds);

 private:
  void read_errors(const std::stop_token& stop, const OnErrorLine& on_line);
  std::optional<std::string> await_exit(double seconds) const;
  void kill();

  Descriptor input_;
  Descriptor input_held_open_;  // Its end of that pipe, so that a write cannot raise SIGPIPE.
  Descriptor output_;
  Descriptor errors_;
  Descriptor lifeline_;
  LineReader reader_{-1};
  pid_t guardian_ = 0;
  std::deque<std::string> last_errors_;
  std::jthread error_reader_;
};

}  // namespace qubic
