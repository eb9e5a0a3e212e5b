#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.h"

namespace qubic {

// Parses the words after the command's name and runs it, or answers --help or --version.
ExitStatus run_command(const Command& command, const std::vector<std::string>& words);

// The body of a main function: turns every exception into one message and an exit status.
int run_program(const std::function<ExitStatus()>& body);

void print_version();

}  // namespace qubic
