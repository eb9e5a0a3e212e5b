#pragma once

#include <span>

#include "engine/evaluator/evaluator.h"

namespace qubic {

// A network that is far quicker on many positions at once, as on a GPU or in Python. One thread
// calls it at a time.
class BatchEvaluator {
 public:
  virtual ~BatchEvaluator() = default;

  // There is at least one position, and room for as many evaluations.
  virtual void evaluate(std::span<const Position> positions, std::span<Evaluation> evaluations) = 0;
};

}  // namespace qubic
