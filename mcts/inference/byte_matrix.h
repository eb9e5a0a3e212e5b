#pragma once

#include <cstdint>
#include <span>

#include "support/core/aligned_vector.h"

namespace qubic {

// A square matrix, rounded to signed bytes with a scale for each column. Its inputs are unsigned
// bytes. Processors multiply four neighbouring inputs at a time, so their weights lie together:
//
//     rows 0 to 3:   | column 0 | column 1 | ...      each box is four bytes
//     rows 4 to 7:   | column 0 | column 1 | ...
//
// AVX2 has only 16 bits in which to add the products up. Of each 16 rows it sums rows 0, 1, 4, 5,
// 8, 9, 12 and 13 in one place, and the others in a second. A column's scale is the finest at which
// no input can overflow either sum, so every processor gets the exact result.
struct ByteMatrix {
  static constexpr int kGroup = 4;
  static constexpr int kSlab = 16;

  ByteMatrix() = default;

  // From `width` rows of `width` floats. The width is a multiple of kSlab.
  ByteMatrix(std::span<const float> values, int width);

  AlignedVector<std::int8_t> weights;
  AlignedVector<float> scales;       // What a 1 stands for in each column.
  AlignedVector<std::int32_t> sums;  // Of each column's bytes.
};

// What the bytes of a product's inputs stand for: (byte - zero) * step.
struct ByteScale {
  std::int16_t zero = 0;
  float step = 1;
};

}  // namespace qubic
