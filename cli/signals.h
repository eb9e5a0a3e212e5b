#pragma once

#include <exception>

namespace qubic {

// Unwinds the work in progress after Ctrl-C or SIGTERM. The program exits with status 130.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// From here on, Ctrl-C, SIGTERM and SIGHUP only raise a flag, which long loops poll.
void install_signal_handlers();

bool interrupt_requested();
void throw_if_interrupted();

}  // namespace qubic
