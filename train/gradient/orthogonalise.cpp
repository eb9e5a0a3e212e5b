#include "train/gradient/orthogonalise.h"

#include <cassert>
#include <cmath>

#include "mcts/network/network_kernels.h"

namespace qubic {
namespace {

template <typename Vector>
void orthogonalise_as(std::span<float> entries) {
  using namespace newton_schulz;
  using K = Kernels<Vector>;
  using Matrix = std::array<Vector, K::kWidth>;

  Matrix matrix;
  std::ranges::copy(entries, matrix[0].data());
  Vector squares{};
  for (const Vector& row : matrix) squares += row * row;
  if (squares.sum() == 0) return;  // As for the maps that only gravity uses, in other games.
  const float scale = 1 / (std::sqrt(squares.sum()) + kLeastNorm);
  for (Vector& row : matrix) row = row * scale;

  Matrix gram;
  Matrix factor;
  for (int round = 0; round < kRounds; ++round) {
    K::transpose(matrix.data(), factor.data());
    K::multiply(factor, matrix.data(), gram.data());
    K::multiply(gram, gram.data(), factor.data());
    for (int row = 0; row < K::kWidth; ++row) {
      factor[row] = factor[row] * kQuintic + gram[row] * kCubic;
      factor[row].data()[row] += kLinear;
    }
    K::multiply(matrix, factor.data(), matrix.data());
  }
  std::copy_n(matrix[0].data(), entries.size(), entries.begin());
}

}  // namespace

void orthogonalise(std::span<float> matrix, int width) {
  assert(std::ssize(matrix) == width * width);
  with_vector_of(width, [&]<typename Vector>(const Vector&) {
    run_kernel<Vector>([&] { orthogonalise_as<Vector>(matrix); });
  });
}

}  // namespace qubic
