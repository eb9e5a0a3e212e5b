#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "mcts/network/model.h"

namespace qubic {

// A network's weights, or a number for each of them, as aligned vectors. Every tensor starts on a
// new one, because only the last is narrower than the network.
template <typename Vector>
class WeightRows {
 public:
  explicit WeightRows(const WeightLayout& layout)
      : size_(layout.size), rows_(layout.size / Vector::kWidth + 1) {}

  const Vector* operator[](const Tensor& tensor) const { return &rows_[first_row(tensor)]; }
  Vector* operator[](const Tensor& tensor) { return &rows_[first_row(tensor)]; }

  std::span<float> flat() { return {rows_[0].data(), size_}; }

 private:
  static std::size_t first_row(const Tensor& tensor) {
    assert(tensor.offset % Vector::kWidth == 0);
    return static_cast<std::size_t>(tensor.offset) / Vector::kWidth;
  }

  std::size_t size_;
  std::vector<Vector> rows_;
};

}  // namespace qubic
