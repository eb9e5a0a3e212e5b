#pragma once

#include <memory>

#include "engine/evaluator/batch_evaluator.h"

namespace qubic {

// Evaluators for any number of threads. Those that ask while the network is busy share its next
// batch, so who shares one depends on timing. If the network throws, all that waited for it do.
EvaluatorFactory sharing_batches(std::unique_ptr<BatchEvaluator> network);

}  // namespace qubic
