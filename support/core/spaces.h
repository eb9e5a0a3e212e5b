#pragma once

#include <string>
#include <string_view>

// Text that was pasted from a page or a word processor holds no-break spaces, zero-width spaces and
// stray byte-order marks. They count as blanks wherever they cannot be part of a name.

namespace qubic {

std::string_view trim(std::string_view text);

// For keywords, numbers and notation, and never for a name or a path.
std::string plain_spaces(std::string_view text);

}  // namespace qubic
