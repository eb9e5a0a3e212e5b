#pragma once

#include <memory>
#include <string>

#include "tests/helpers/process.h"

namespace qubic::test {

// A program on a pseudo-terminal.
class Terminal {
 public:
  explicit Terminal(const Words& command, int columns = 80);

  void type(std::string_view keys) const;

  // What was printed since the last call, up to and including `text`. Throws if it never comes.
  std::string read_until(std::string_view text);

  // Whether the terminal still echoes and edits lines.
  bool in_line_mode() const;

  Finished wait() { return process_->wait(); }

 private:
  Descriptor master_;
  Descriptor slave_;  // Held open, so that output stays readable after the program ends.
  std::unique_ptr<Process> process_;
  std::string unread_;
};

}  // namespace qubic::test
