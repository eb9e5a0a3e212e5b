#pragma once

#include "python/native/bindings.h"
#include "train/sweep/sweep_order.h"

// Python's networks, as the library uses them. The call must outlive them.

namespace qubic {

// A function from (planes, legal) to (logits, chances).
class PythonEvaluator final : public BatchEvaluator {
 public:
  PythonEvaluator(Call& call, const Game& game, HeldObject function)
      : call_(call), game_(game), function_(std::move(function)) {}

  void evaluate(std::span<const Position> positions, std::span<Evaluation> evaluations) override;

 private:
  Call& call_;
  const Game& game_;
  HeldObject function_;
};

// `open` is qubic._networks.Networks.open.
CustomNetworkFactory custom_networks(Call& call, HeldObject open);

// As Python has them: (index, bytes, count).
py::tuple tuple_of(const PackedTensors& tensors);

}  // namespace qubic
