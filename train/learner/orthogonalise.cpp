#include "train/learner/orthogonalise.h"

#include <Eigen/Core>

namespace qubic {

// On Eigen, because LibTorch is slower on matrices this small.
void orthogonalise(std::span<float> matrices, int width) {
  // Keller Jordan's polynomial, which gives up exactness to raise small singular values quickly.
  constexpr float kLinear = 3.4445F;
  constexpr float kCubic = -4.775F;
  constexpr float kQuintic = 2.0315F;
  constexpr int kRounds = 5;
  constexpr float kLeastNorm = 1e-12F;

  Eigen::MatrixXf gram(width, width);
  Eigen::MatrixXf factor(width, width);
  for (std::size_t start = 0; start < matrices.size(); start += gram.size()) {
    Eigen::Map<Eigen::MatrixXf> matrix(&matrices[start], width, width);
    matrix /= matrix.norm() + kLeastNorm;
    for (int round = 0; round < kRounds; ++round) {
      gram.noalias() = matrix * matrix.transpose();
      factor.noalias() = kQuintic * gram * gram;
      factor += kCubic * gram;
      factor.diagonal().array() += kLinear;
      gram.noalias() = factor * matrix;
      matrix = gram;
    }
  }
}

}  // namespace qubic
