#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "mcts/network/kernel_choice.h"

// The few operations in which the line network spends its time.

namespace qubic {

// A matrix is an array of Vector::kWidth vectors, its rows.
template <typename Vector>
struct Kernels {
  static constexpr int kWidth = Vector::kWidth;
  using Rows = std::span<const Vector>;

  // input * matrix
  static Vector multiply(const Vector& input, const Vector* matrix) {
    // Two sums, so that one need not wait for the other.
    Vector even{};
    Vector odd{};
#pragma GCC unroll 2
    for (int k = 0; k < kWidth; k += 2) {
      even += matrix[k] * input[k];
      odd += matrix[k + 1] * input[k + 1];
    }
    return even + odd;
  }

  // outputs = inputs * matrix + any addends. The outputs may be the inputs or the addends.
  static void multiply(Rows inputs, const Vector* matrix, Vector* outputs,
                       const Vector* addends = nullptr) {
    run_kernel<Vector>([=] {
      multiply_in_tiles<std::clamp(kVectorsInRegisters, 1, 8)>(inputs, matrix, outputs, addends);
    });
  }

  // matrix += transpose(inputs) * others
  static void add_outer_products(Rows inputs, const Vector* others, Vector* matrix) {
    constexpr int kTile = std::bit_floor(std::clamp<unsigned>(kVectorsInRegisters, 1, 8));
    run_kernel<Vector>(
        [=]<int... I>(std::integer_sequence<int, I...> /*tile*/) {
          for (int first = 0; first < kWidth; first += kTile) {
            std::array<Vector, kTile> sums{matrix[first + I]...};
            for (std::size_t row = 0; row < inputs.size(); ++row)
              ((sums[I] += others[row] * inputs[row][first + I]), ...);
            ((matrix[first + I] = sums[I]), ...);
          }
        },
        std::make_integer_sequence<int, kTile>());
  }

  static void transpose(const Vector* matrix, Vector* transposed) {
    for (int row = 0; row < kWidth; ++row) {
      for (int column = 0; column < kWidth; ++column)
        transposed[column].data()[row] = matrix[row][column];
    }
  }

 private:
  // Sums may take three quarters of the registers: AVX-512 has 32, and the others 16.
  static constexpr int kVectorsInRegisters = (Vector::kLanes == 16 ? 24 : 12) / Vector::kRegisters;

  // The inputs of a tile share each load of a matrix row.
  template <int Tile>
  static void multiply_in_tiles(Rows inputs, const Vector* matrix, Vector* outputs,
                                const Vector* addends) {
    for (; inputs.size() >= Tile; inputs = inputs.subspan(Tile), outputs += Tile) {
      [&]<int... I>(std::integer_sequence<int, I...> /*tile*/) {
        std::array<Vector, Tile> sums{(static_cast<void>(I), Vector{})...};
        if (addends != nullptr) {
          ((sums[I] = addends[I]), ...);
          addends += Tile;
        }
#pragma GCC unroll 4
        for (int k = 0; k < kWidth; ++k) ((sums[I] += matrix[k] * inputs[I][k]), ...);
        ((outputs[I] = sums[I]), ...);
      }(std::make_integer_sequence<int, Tile>());
    }
    if constexpr (Tile > 1) multiply_in_tiles<Tile - 1>(inputs, matrix, outputs, addends);
  }
};

}  // namespace qubic
