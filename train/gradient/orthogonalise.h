#pragma once

#include <span>

namespace qubic {

// Replaces a square matrix with one that has the same singular vectors, and singular values near
// one. A matrix of zeros stays as it is. The width must be one that a network can have.
void orthogonalise(std::span<float> matrix, int width);

}  // namespace qubic
