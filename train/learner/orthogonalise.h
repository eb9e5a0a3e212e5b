#pragma once

#include <span>

namespace qubic {

// Replaces each of a run of square matrices with one that has the same singular vectors, and
// singular values near one. A matrix of zeros stays as it is.
void orthogonalise(std::span<float> matrices, int width);

}  // namespace qubic
