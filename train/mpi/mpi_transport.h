#pragma once

#include <memory>

#include "train/cluster/cluster.h"

namespace qubic {

// Nothing unless an MPI launcher started this process. Throws InputError if it did, but qubic was
// built without MPI.
std::unique_ptr<Transport> connect_to_ranks(const Monitor& monitor);

}  // namespace qubic
