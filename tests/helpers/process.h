#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "support/documents/json.h"
#include "tests/helpers/files.h"

namespace qubic::test {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

struct Finished {
  int status = 0;  // 128 plus the signal's number if one killed it.
  std::string out;
  std::string err;
  double cpu_seconds = 0;
  double peak_megabytes = 0;

  // Throws, with stderr as the reason, unless it succeeded.
  Json json() const;
};

// A real child process, with a user data folder of its own. It is killed on destruction.
class Process {
 public:
  // With a `terminal`, that device is its stdin and stdout.
  explicit Process(const Words& command, const std::string& input = "", const Path& terminal = {});
  ~Process();

  pid_t id() const { return id_; }
  void send_signal(int signal) const;
  Finished wait();

 private:
  Scratch scratch_;
  pid_t id_ = 0;
};

// The command line for the qubic program that was built with the tests.
Words qubic_command(const Words& arguments);

inline Finished run_qubic(const Words& arguments, const std::string& input = "") {
  return Process(qubic_command(arguments), input).wait();
}

// Waits for something that another process does. Throws if a minute passes.
void wait_until(const std::function<bool()>& condition);

}  // namespace qubic::test
