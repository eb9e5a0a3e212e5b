#pragma once

#include <string>
#include <string_view>

#include "support/system/files.h"

namespace qubic {

// The folder that holds the running program.
Path program_directory();

// The folder of shipped "configs", "models" or "web": ../share/qubic/NAME from the program.
Path shipped_directory(std::string_view name);

// The built page, with no models in it. Throws Failure, saying what to install, if there is none.
std::string empty_web_page();

// How the user started this program, for the commands that we suggest.
std::string launcher();

// $XDG_DATA_HOME/qubic, or ~/.local/share/qubic. Throws InputError if neither variable is set.
Path user_data_directory();

}  // namespace qubic
