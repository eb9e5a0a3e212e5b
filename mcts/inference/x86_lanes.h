#pragma once

// PlainLanes' primitives for x86 processors. Registers go by reference, because functions with and
// without AVX-512 would not agree on how to pass one.

#ifdef __AVX2__

#include <immintrin.h>

#include <cstring>

#include "mcts/inference/plain_lanes.h"

// NOLINTBEGIN(portability-simd-intrinsics)
namespace qubic {

inline std::int32_t four_bytes_at(const std::uint8_t* bytes) {
  std::int32_t four = 0;
  std::memcpy(&four, bytes, sizeof(four));
  return four;
}

// What all registers of 256 bits share.
struct Lanes256 {
  static constexpr int kLanes = 16;
  using Words = Register<std::int16_t, kLanes>;

  static void add(Words& words, const Words& other) {
    words = Words(_mm256_adds_epi16(__m256i(words), __m256i(other)));
  }
  static void scale(Words& words, const Words& factors) {
    words = Words(_mm256_mulhrs_epi16(__m256i(words), __m256i(factors)));
  }
  static void raise(Words& words, const Words& floor) {
    words = Words(_mm256_max_epi16(__m256i(words), __m256i(floor)));
  }
  static void store_bytes(const Words& words, std::uint8_t* bytes) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(bytes),
                     _mm_packus_epi16(_mm256_castsi256_si128(__m256i(words)),
                                      _mm256_extracti128_si256(__m256i(words), 1)));
  }
};

// Each of these adds a slab of 16 inputs, times 8 columns, to the columns' sums. From one group of
// weights to the next is `stride` registers.
struct Avx2Product {
  template <typename Work>
  [[gnu::flatten, gnu::noinline]] static auto run(const Work& work) {
    return work();
  }

  static void add_slab(__m256i& sums, const std::uint8_t* input, const __m256i* weights,
                       int stride) {
    const auto pairs = [&](int group) {
      return _mm256_maddubs_epi16(_mm256_set1_epi32(four_bytes_at(input + 4 * group)),
                                  weights[group * stride]);
    };
    const __m256i halves = _mm256_add_epi16(_mm256_add_epi16(pairs(0), pairs(1)),
                                            _mm256_add_epi16(pairs(2), pairs(3)));
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(halves, _mm256_set1_epi16(1)));
  }
};

template <typename Slabs>
struct Avx2Lanes : Lanes256, Slabs {
  static constexpr int kFloatLanes = 8;

  template <int Width>
  struct Product : Columns<kLanes> {
    using Columns::Columns;

    void multiply(const std::uint8_t* input, Words& output) const {
      const auto eight_columns = [&](int first) {
        __m256i sums = _mm256_load_si256(reinterpret_cast<const __m256i*>(&starts[first]));
#pragma GCC unroll 4
        for (int row = 0; row < Width; row += ByteMatrix::kSlab) {
          Slabs::add_slab(sums, input + row,
                          reinterpret_cast<const __m256i*>(weights + row * Width + 4 * first),
                          Width / 8);
        }
        return _mm256_cvtps_epi32(_mm256_cvtepi32_ps(sums) * _mm256_load_ps(&scales[first]));
      };
      // Packing works within each half of a register, which leaves the middle quarters swapped.
      output = Words(_mm256_permute4x64_epi64(
          _mm256_packs_epi32(eight_columns(0), eight_columns(8)), _MM_SHUFFLE(3, 1, 2, 0)));
    }
  };
};

#ifdef QUBIC_ALSO_AVX512

struct AvxVnniProduct {
  template <typename Work>
  [[gnu::target("avxvnni"), gnu::flatten, gnu::noinline]] static auto run(const Work& work) {
    return work();
  }

  [[gnu::target("avxvnni")]] static void add_slab(__m256i& sums, const std::uint8_t* input,
                                                  const __m256i* weights, int stride) {
#pragma GCC unroll 4
    for (int group = 0; group < 4; ++group) {
      sums = _mm256_dpbusd_avx_epi32(sums, _mm256_set1_epi32(four_bytes_at(input + 4 * group)),
                                     weights[group * stride]);
    }
  }
};

#define QUBIC_AVX512_VNNI gnu::target("avx512f,avx512bw,avx512vl,avx512vnni")

struct Lanes512 {
  static constexpr int kLanes = 32;
  using Words = Register<std::int16_t, kLanes>;

  [[QUBIC_AVX512_VNNI]] static void add(Words& words, const Words& other) {
    words = Words(_mm512_adds_epi16(__m512i(words), __m512i(other)));
  }
  [[QUBIC_AVX512_VNNI]] static void scale(Words& words, const Words& factors) {
    words = Words(_mm512_mulhrs_epi16(__m512i(words), __m512i(factors)));
  }
  [[QUBIC_AVX512_VNNI]] static void raise(Words& words, const Words& floor) {
    words = Words(_mm512_max_epi16(__m512i(words), __m512i(floor)));
  }
  [[QUBIC_AVX512_VNNI]] static void store_bytes(const Words& words, std::uint8_t* bytes) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes),
                        _mm512_maskz_cvtepi16_epi8(~__mmask32{0}, __m512i(words)));
  }
};

// With 16 lanes, only the products' sums fill a whole register.
template <int Lanes>
struct Avx512Lanes : std::conditional_t<Lanes == 16, Lanes256, Lanes512> {
  static constexpr int kFloatLanes = 16;
  using Words = Register<std::int16_t, Lanes>;

  template <typename Work>
  [[QUBIC_AVX512_VNNI, gnu::flatten, gnu::noinline]] static auto run(const Work& work) {
    return work();
  }

  template <int Width>
  class Product {
   public:
    [[QUBIC_AVX512_VNNI]] Product(const ByteMatrix& matrix, int first, ByteScale input) {
      const Columns<Lanes> columns(matrix, first, input);
#pragma GCC unroll 2
      for (int half = 0; half < kHalves; ++half) {
        starts_[half] = _mm512_load_si512(&columns.starts[16 * half]);
        scales_[half] = _mm512_load_ps(&columns.scales[16 * half]);
#pragma GCC unroll 16
        for (int group = 0; group < kGroups; ++group)
          weights_[group][half] =
              _mm512_load_si512(columns.weights + 4 * group * Width + 64 * half);
      }
    }

    [[QUBIC_AVX512_VNNI]] void multiply(const std::uint8_t* input, Words& output) const {
      constexpr __mmask16 kAll = 0xffff;  // The forms without a mask make GCC 12 warn.
      __m512i results[kHalves];           // NOLINT(*-c-arrays)
#pragma GCC unroll 2
      for (int half = 0; half < kHalves; ++half) {
        __m512i sums = starts_[half];
#pragma GCC unroll 16
        for (int group = 0; group < kGroups; ++group) {
          sums = _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(four_bytes_at(input + 4 * group)),
                                     weights_[group][half]);
        }
        results[half] =
            _mm512_maskz_cvtps_epi32(kAll, _mm512_maskz_cvtepi32_ps(kAll, sums) * scales_[half]);
      }
      if constexpr (kHalves == 1) {
        output = Words(_mm512_maskz_cvtsepi32_epi16(kAll, results[0]));
      } else {
        output =
            Words(_mm512_maskz_permutexvar_epi64(0xff, _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                                 _mm512_packs_epi32(results[0], results[1])));
      }
    }

   private:
    static constexpr int kHalves = Lanes / 16;
    static constexpr int kGroups = Width / ByteMatrix::kGroup;

    // Copies, which stay in registers up to a width of 32.
    // NOLINTBEGIN(*-c-arrays): std::array would drop the alignment.
    alignas(64) __m512i weights_[kGroups][kHalves];
    __m512i starts_[kHalves];
    __m512 scales_[kHalves];
    // NOLINTEND(*-c-arrays)
  };
};

#undef QUBIC_AVX512_VNNI
#endif

}  // namespace qubic
// NOLINTEND(portability-simd-intrinsics)

#endif
