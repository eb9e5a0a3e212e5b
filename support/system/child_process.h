#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/system/files.h"
#include "support/system/line_reader.h"

namespace qubic {

// A command line's words. Quotes and backslashes group as in a shell, and nothing is expanded.
// Throws InputError.
std::vector<std::string> split_command(std::string_view command);

// The program's file, looked up on PATH if it has no slash. Throws InputError.
Path find_program(const std::string& name);

// Another program, talked to in lines. Its stderr is dropped. It and whatever it starts are killed
// on destruction, and also if this process dies, even by SIGKILL.
class ChildProcess {
 public:
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Never blocks: false if the program has gone or has stopped reading.
  bool send(const std::string& line) const;

  LineReader::Result read(const Monitor& monitor, double timeout_seconds) {
    return reader_.read(monitor, timeout_seconds);
  }

 private:
  Descriptor input_;
  Descriptor output_;
  Descriptor lifeline_;
  LineReader reader_{-1};
  pid_t guardian_ = 0;
};

}  // namespace qubic
