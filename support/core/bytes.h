#pragma once

#include <cstddef>

namespace qubic {

inline constexpr std::size_t kMegabyte = std::size_t{1} << 20;

// What one search may take unless it is told otherwise. The 32-bit build is the web page's, which
// must fit a phone.
inline constexpr std::size_t kSearchBytes = (sizeof(void*) == 4 ? 64 : 400) * kMegabyte;

}  // namespace qubic
