#pragma once

#include <cassert>
#include <numeric>

#include "mcts/network/float_vector.h"
#include "mcts/network/model.h"

// Chooses, while the program runs, the kernels for a network's width and for the processor.

namespace qubic {

#if defined(__AVX512F__)
inline constexpr int kLanesOfThisBuild = 16;
#elif defined(__AVX__)
inline constexpr int kLanesOfThisBuild = 8;
#else
inline constexpr int kLanesOfThisBuild = 4;
#endif

// Calls `work`, compiled by itself, for the registers that Vector is made of. Vectors stay in them
// only once all that handles them is inlined.
template <typename Vector, typename Work, typename... Arguments>
[[gnu::flatten, gnu::noinline]] auto run_kernel(const Work& work, Arguments... arguments) {
  return work(arguments...);
}

#ifdef QUBIC_ALSO_AVX512
template <typename Vector, typename Work, typename... Arguments>
  requires(Vector::kLanes > kLanesOfThisBuild)
[[gnu::target("avx512f"), gnu::flatten, gnu::noinline]] auto run_kernel(const Work& work,
                                                                        Arguments... arguments) {
  return work(arguments...);
}
#endif

// Calls use(Vector()) with the FloatVector of this width that suits the processor.
template <std::size_t Index = 0, typename Use>
auto with_vector_of(int width, Use use) {
  constexpr int kWidth = NetworkShape::kWidths[Index];
  if constexpr (Index + 1 < NetworkShape::kWidths.size()) {
    if (width != kWidth) return with_vector_of<Index + 1>(width, use);
  }
  assert(width == kWidth);
#ifdef QUBIC_ALSO_AVX512
  if constexpr (kWidth % 16 == 0) {
    if (__builtin_cpu_supports("avx512f")) return use(FloatVector<kWidth, 16>());
  }
#endif
  return use(FloatVector<kWidth, std::gcd(kWidth, kLanesOfThisBuild)>());
}

}  // namespace qubic
