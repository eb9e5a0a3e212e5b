#pragma once

#include "api/operation/operation.h"

namespace qubic {

// docs/training.md and docs/sweeps.md describe these.

Operation train_operation();
Operation sweep_operation();
Operation inspect_operation();

}  // namespace qubic
