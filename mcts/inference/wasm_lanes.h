#pragma once

// PlainLanes' primitives for WebAssembly's vectors.

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#include "mcts/inference/plain_lanes.h"

namespace qubic {

struct WasmLanes {
  static constexpr int kLanes = 8;
  static constexpr int kFloatLanes = 4;
  using Words = Register<std::int16_t, kLanes>;

  template <typename Work>
  static auto run(const Work& work) {
    return work();
  }

  static void add(Words& words, const Words& other) {
    words = Words(wasm_i16x8_add_sat(v128_t(words), v128_t(other)));
  }
  static void scale(Words& words, const Words& factors) {
    words = Words(wasm_i16x8_q15mulr_sat(v128_t(words), v128_t(factors)));
  }
  static void raise(Words& words, const Words& floor) {
    words = Words(wasm_i16x8_max(v128_t(words), v128_t(floor)));
  }
  static void store_bytes(const Words& words, std::uint8_t* bytes) {
    wasm_v128_store64_lane(bytes, wasm_u8x16_narrow_i16x8(v128_t(words), v128_t(words)), 0);
  }

  // There is no product of bytes, so they are widened. A register of sums has two columns, each in
  // two halves.
  template <int Width>
  struct Product : Columns<kLanes> {
    using Columns::Columns;

    void multiply(const std::uint8_t* input, Words& output) const {
      std::array<v128_t, kLanes / 2> sums{};
      for (int row = 0; row < Width; row += ByteMatrix::kGroup) {
        const v128_t four = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_splat(input + row));
        for (int pair = 0; pair < kLanes / 2; ++pair) {
          const v128_t columns = wasm_i16x8_load8x8(weights + row * Width + 8 * pair);
          sums[pair] = wasm_i32x4_add(sums[pair], wasm_i32x4_dot_i16x8(four, columns));
        }
      }
      const auto four_columns = [&](int first) {
        const v128_t low = sums[first / 2];
        const v128_t high = sums[first / 2 + 1];
        const v128_t whole = wasm_i32x4_add(wasm_i32x4_shuffle(low, high, 0, 2, 4, 6),
                                            wasm_i32x4_shuffle(low, high, 1, 3, 5, 7));
        const v128_t exact =
            wasm_f32x4_convert_i32x4(wasm_i32x4_add(whole, wasm_v128_load(&starts[first])));
        return wasm_i32x4_trunc_sat_f32x4(
            wasm_f32x4_nearest(wasm_f32x4_mul(exact, wasm_v128_load(&scales[first]))));
      };
      output = Words(wasm_i16x8_narrow_i32x4(four_columns(0), four_columns(4)));
    }
  };
};

}  // namespace qubic

#endif
