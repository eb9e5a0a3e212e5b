#pragma once

#include <string_view>

namespace qubic {

// Such as "0.2.0".
std::string_view qubic_version();

}  // namespace qubic
