#pragma once

#include <span>

namespace qubic {

// Keller Jordan's polynomial, which gives up exactness to raise small singular values quickly.
namespace newton_schulz {
inline constexpr float kLinear = 3.4445F;
inline constexpr float kCubic = -4.775F;
inline constexpr float kQuintic = 2.0315F;
inline constexpr int kRounds = 5;
inline constexpr float kLeastNorm = 1e-12F;
}  // namespace newton_schulz

// Replaces a square matrix with one that has the same singular vectors, and singular values near
// one. A matrix of zeros stays as it is. The width must be one that has kernels.
void orthogonalise(std::span<float> matrix, int width);

}  // namespace qubic
