#pragma once

namespace qubic {

// From here on, Ctrl-C, SIGTERM and SIGHUP only raise a flag, for the program's Monitor to read.
void install_signal_handlers();

bool interrupt_requested();

}  // namespace qubic
