#pragma once

#include "api/operation/operation.h"

namespace qubic {

// A command line's words after the command's name.
struct CommandWords {
  // Throws InputError for a flag that the operation does not have.
  CommandWords(const Operation& operation, const std::vector<std::string>& words);

  Options::Given flags;  // With "help" and "version", which every command has.
  std::vector<std::string> operands;
};

std::string help_text(const Operation& operation);

// Throws InputError if there are too few or too many.
void check_operands(const Operation& operation, const std::vector<std::string>& operands);

}  // namespace qubic
