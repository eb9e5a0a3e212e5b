#pragma once

#include <string>
#include <string_view>

namespace qubic {

// The seconds in "90s", "30m", "1.5h", "1h30m" or "2 minutes". Throws InputError, also for a bare
// number, which could be of any unit.
double parse_duration(std::string_view text);

// A round duration of at least this long, as `parse_duration` reads it.
std::string round_duration(double seconds);

}  // namespace qubic
