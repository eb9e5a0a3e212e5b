#pragma once

#include <string_view>

#include "eval/agents/agent.h"

namespace qubic {

// A time control as cutechess and fastchess take it: "[tc=][MOVES/][[H:]M:]S[+INCREMENT]", "st=S"
// for seconds a move, or "inf" for none. Throws InputError.
Limits parse_time_control(std::string_view text);

}  // namespace qubic
