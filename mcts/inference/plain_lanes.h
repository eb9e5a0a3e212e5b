#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "mcts/inference/byte_matrix.h"

// The integer network's few primitives, in plain C++. They say what the kernels for each processor
// must compute, the tests hold those against them, and a processor with no kernels runs them.

namespace qubic {

// One vector register, in the compiler's own notation.
template <typename Item, int Lanes>
struct RegisterOf {
  using Type [[gnu::vector_size(Lanes * sizeof(Item))]] = Item;
};
template <typename Item, int Lanes>
using Register = typename RegisterOf<Item, Lanes>::Type;

// The most that a product's sum is multiplied by, which keeps the result within 32 bits.
inline constexpr float kLargestProductScale = 1024;

// `Lanes` neighbouring columns of a matrix, made ready for inputs of one scale.
template <int Lanes>
struct Columns {
  Columns(const ByteMatrix& matrix, int first, ByteScale input)
      : weights(&matrix.weights[first * ByteMatrix::kGroup]) {
    for (int lane = 0; lane < Lanes; ++lane) {
      starts[lane] = -input.zero * matrix.sums[first + lane];
      scales[lane] = std::min(matrix.scales[first + lane] * input.step, kLargestProductScale);
    }
  }

  alignas(64) std::array<std::int32_t, Lanes> starts;
  alignas(64) std::array<float, Lanes> scales;
  const std::int8_t* weights;
};

struct PlainLanes {
  static constexpr int kLanes = 16;
  static constexpr int kFloatLanes = 4;
  using Words = Register<std::int16_t, kLanes>;

  // Calls `work`, compiled by itself and with these lanes' instructions.
  template <typename Work>
  [[gnu::flatten, gnu::noinline]] static auto run(const Work& work) {
    return work();
  }

  // A sum stops at the ends of the 16 bits.
  static void add(Words& words, const Words& other) {
    for (int i = 0; i < kLanes; ++i) words[i] = saturated(words[i] + other[i]);
  }

  // By `factors` over 2^15, to the nearest. No factor is -2^15.
  static void scale(Words& words, const Words& factors) {
    for (int i = 0; i < kLanes; ++i)
      words[i] = static_cast<std::int16_t>((words[i] * factors[i] + (1 << 14)) >> 15);
  }

  static void raise(Words& words, const Words& floor) {
    for (int i = 0; i < kLanes; ++i) words[i] = std::max<std::int16_t>(words[i], floor[i]);
  }

  // For words from 0 to 255.
  static void store_bytes(const Words& words, std::uint8_t* bytes) {
    for (int i = 0; i < kLanes; ++i) bytes[i] = static_cast<std::uint8_t>(words[i]);
  }

  // `Width` bytes times the columns. The sums are exact, and one multiplication of floats and one
  // rounding bring each back to the scale of the network's vectors.
  template <int Width>
  struct Product : Columns<kLanes> {
    using Columns::Columns;

    void multiply(const std::uint8_t* input, Words& output) const {
      constexpr int kGroup = ByteMatrix::kGroup;
      std::array<std::int32_t, kLanes> sums = starts;
      for (int row = 0; row < Width; row += kGroup) {
        for (int lane = 0; lane < kLanes; ++lane) {
          for (int i = 0; i < kGroup; ++i)
            sums[lane] += input[row + i] * weights[row * Width + lane * kGroup + i];
        }
      }
      for (int lane = 0; lane < kLanes; ++lane) {
        output[lane] =
            saturated(static_cast<int>(std::rint(static_cast<float>(sums[lane]) * scales[lane])));
      }
    }
  };

 private:
  static std::int16_t saturated(int value) {
    return static_cast<std::int16_t>(std::clamp(value, INT16_MIN, INT16_MAX));
  }
};

}  // namespace qubic
