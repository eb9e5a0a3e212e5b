#pragma once

#include <ATen/ATen.h>

#include <vector>

namespace qubic {

template <typename Value>
at::Tensor tensor_of(const std::vector<Value>& values, at::Device device) {
  return at::tensor(at::ArrayRef<Value>(values)).to(device);
}

inline std::vector<float> values_of(const at::Tensor& tensor) {
  const at::Tensor flat = tensor.detach().cpu().contiguous();
  return {flat.data_ptr<float>(), flat.data_ptr<float>() + flat.numel()};
}

}  // namespace qubic
