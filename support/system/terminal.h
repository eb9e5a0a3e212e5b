#pragma once

#include <cstddef>

namespace qubic {

// Whether the descriptor is a terminal, and not a dumb one.
bool takes_escape_codes(int descriptor);

// Its width just now, or 80 if it is no terminal.
std::size_t terminal_columns(int descriptor);

}  // namespace qubic
