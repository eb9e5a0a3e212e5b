#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/system/files.h"

namespace qubic {

// A program to run. No shell ever sees it.
struct CommandLine {
  Path program;
  std::vector<std::string> arguments;
  Path directory;  // Empty for our own.

  // The program is looked for in `directory`, on PATH and in the working directory. Its path may
  // hold spaces without quotes. Throws InputError if there is none.
  static CommandLine parse(std::string_view command, const Path& directory = {});

  // The program, then the files that its arguments name, alone or after a "=".
  std::vector<std::string> files() const;
};

// A command line's words. Quotes and backslashes group as in a shell, and nothing is expanded.
// Throws InputError.
std::vector<std::string> split_command(std::string_view command);

}  // namespace qubic
