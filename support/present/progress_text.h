#pragma once

#include <string>

#include "support/core/monitor.h"

namespace qubic {

// The count and the rate, and once it can be told, the time left.
std::string describe(const Progress& progress, bool with_bar);

}  // namespace qubic
