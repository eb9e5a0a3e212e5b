#pragma once

#include <bit>
#include <cstdint>

// Each system's library rounds exp and log in its own way, and one last bit can change a search.
// These use only operations that IEEE 754 fixes, and are right to about one part in a million.

namespace qubic {

inline constexpr float kLogOfTwo = 0.69314718F;

// For `x` from -80 to 0.
inline float portable_exp(float x) {
  const int twos = static_cast<int>(x * (1 / kLogOfTwo) - 0.5F);
  const float rest = x - static_cast<float>(twos) * kLogOfTwo;
  float series = 1.0F / 720;
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
    series = series * rest + term;
  return series * std::bit_cast<float>((127 + twos) << 23);
}

// For a positive `x` of ordinary size.
inline float portable_log(float x) {
  constexpr auto kRootOfAHalf = std::bit_cast<std::int32_t>(0.70710678F);
  const auto bits = std::bit_cast<std::int32_t>(x);
  const int twos = (bits - kRootOfAHalf) >> 23;
  const auto near_one = std::bit_cast<float>(bits - twos * (1 << 23));
  const float ratio = (near_one - 1) / (near_one + 1);
  const float square = ratio * ratio;
  const float series = 2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)));
  return static_cast<float>(twos) * kLogOfTwo + ratio * series;
}

// For `x` between -1 and 1.
inline float portable_atanh(float x) {
  const float size = x < 0 ? -x : x;
  const float result = portable_log((1 + size) / (1 - size)) / 2;
  return x < 0 ? -result : result;
}

}  // namespace qubic
