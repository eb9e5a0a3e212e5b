#pragma once

#include <cstddef>

namespace qubic {

inline constexpr std::size_t kMegabyte = std::size_t{1} << 20;

}  // namespace qubic
