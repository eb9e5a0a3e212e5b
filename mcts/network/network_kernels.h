#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <span>

#include "mcts/network/features.h"

// The few operations in which the line network spends its time, for vectors of a fixed width.

namespace qubic {

// Eigen's expressions only stay in registers once everything under them is inlined.
// With a sanitizer's checks, that would take minutes to compile.
#ifdef QUBIC_SANITIZED
#define QUBIC_KERNEL
#else
#define QUBIC_KERNEL [[gnu::flatten]]
#endif

// How many floats a tile's sums may take of the vector registers.
#ifdef __AVX512F__
inline constexpr int kFloatsForSums = 288;
#else
inline constexpr int kFloatsForSums = 96;
#endif

template <int Width>
struct Kernels {
  using Vector = Eigen::Array<float, Width, 1>;
  using Row = Eigen::Map<const Vector>;

  // One vector for each cell or line, and the spare that Incidence pads with.
  using Cells = std::array<Vector, kMaxCells + 1>;
  using Lines = std::array<Vector, kMaxLines + 1>;

  static_assert(sizeof(Vector) == Width * sizeof(float), "Incidence steps through them in floats");

  static Row row(const float* matrix, int index) {
    return Row(matrix + std::ptrdiff_t{index} * Width);
  }

  // input * matrix
  QUBIC_KERNEL static Vector multiply(const Vector& input, const float* matrix) {
    Vector sum = Vector::Zero();
    for (int k = 0; k < Width; ++k) sum += row(matrix, k) * input[k];
    return sum;
  }

  // Calls store(cell, input(cell) * matrix) for each cell. Several cells share each load of a
  // matrix row, as many as leave the sums in registers.
  template <typename Input, typename Store>
  QUBIC_KERNEL static void multiply_each(std::span<const Features::Item> cells, const float* matrix,
                                         Input input, Store store) {
    constexpr std::size_t kTile = std::clamp(kFloatsForSums / Width, 1, 6);
    std::size_t done = 0;
    for (; done + kTile <= cells.size(); done += kTile) {
      multiply_tile(&cells[done], matrix, input, store, std::make_index_sequence<kTile>());
    }
    for (; done + 2 <= cells.size(); done += 2) {
      multiply_tile(&cells[done], matrix, input, store, std::make_index_sequence<2>());
    }
    if (done < cells.size()) {
      multiply_tile(&cells[done], matrix, input, store, std::make_index_sequence<1>());
    }
  }

  // matrix += the sum over the cells of transpose(input(cell)) * others[cell]
  template <typename Input>
  QUBIC_KERNEL static void add_outer_products(std::span<const Features::Item> cells, Input input,
                                              const Cells& others, float* matrix) {
    constexpr int kRows = std::bit_floor(std::clamp<unsigned>(kFloatsForSums / Width, 1, 8));
    for (int first = 0; first < Width; first += kRows) {
      std::array<Vector, kRows> sums;
      for (int i = 0; i < kRows; ++i) sums[i] = row(matrix, first + i);
      for (const auto [cell, kind] : cells) {
        const Vector other = others[cell];
        for (int i = 0; i < kRows; ++i) sums[i] += other * input(cell)[first + i];
      }
      for (int i = 0; i < kRows; ++i) Vector::Map(matrix + (first + i) * Width) = sums[i];
    }
  }

  // `values` where `gate` is above zero, and zero where it is zero. Eigen 3 does not vectorise
  // `select`.
  static Vector where_positive(const Vector& gate, const Vector& values) {
    return (gate * 0x1p120F).min(1.0F) * values;
  }

 private:
  template <typename Input, typename Store, std::size_t... I>
  static void multiply_tile(const Features::Item* cells, const float* matrix, Input input,
                            Store store, std::index_sequence<I...> /*tile*/) {
    const std::array inputs{input(cells[I].index).data()...};
    std::array<Vector, sizeof...(I)> sums{Vector(row(matrix, 0) * inputs[I][0])...};
#pragma GCC unroll 1
    for (int k = 1; k < Width; ++k) {
      const Vector weights = row(matrix, k);
      ((sums[I] += weights * inputs[I][k]), ...);
    }
    (store(cells[I].index, sums[I]), ...);
  }
};

}  // namespace qubic
