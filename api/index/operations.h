#pragma once

#include "api/operation/operation.h"

namespace qubic {

// In the order of the program's help.
std::vector<Operation> all_operations();

}  // namespace qubic
