#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qubic {

// The columns that UTF-8 text takes on a terminal: two for a wide character, and none for a colour
// code.
std::size_t display_width(std::string_view text);

// Breaks a paragraph at its spaces into rows narrower than `columns`. All but the first are
// indented.
std::vector<std::string> wrapped(std::string_view paragraph, std::size_t columns);

}  // namespace qubic
