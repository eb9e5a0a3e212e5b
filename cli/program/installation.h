#pragma once

#include "api/host/host.h"

namespace qubic {

// The folder that holds the running program.
Path program_directory();

// The program as a host. Its files are in ../share/qubic from it.
Host installed_host();

// LibTorch and MPI are in a program of their own, so that nothing else needs them installed, or
// waits for them to load. `words` begin with the command's name.
[[noreturn]] void become_trainer(std::vector<std::string> words);

}  // namespace qubic
