#pragma once

#include <string>
#include <string_view>

#include "eval/tournament/standings.h"

// Reports are made to be sent on. So they name a file by its last part, and an outside engine by
// its program alone, without the arguments and options that could hold a secret.

namespace qubic {

std::string public_file_name(std::string_view path);

// An agent that was given no name goes by its spec. Any other name stays as it is.
std::string public_agent_name(std::string_view name_or_spec);

Standings with_public_names(Standings standings);

}  // namespace qubic
