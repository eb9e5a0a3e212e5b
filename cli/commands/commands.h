#pragma once

#include "api/operation/operation.h"

namespace qubic {

// An operation as the program offers it, or something that only the program does.
struct Command {
  Operation operation;

  // If set, it runs instead of the operation unless JSON is asked for.
  std::function<void(const Request&)> at_the_console;
};

// In the order of --help.
std::vector<Command> all_commands();

Command analyze_command();
Command completion_command();
Command gomocup_command();
Command play_command();
Command puzzle_command();
Command replay_command();
Command review_command();
Command ugi_command();

// The operation with further options, for its form at the console.
Operation with_options(Operation operation, const std::vector<Option>& more);

}  // namespace qubic
