#pragma once

#include "cli/command.h"
#include "train/run/training.h"

namespace qubic {

// What training may need of qubic-train, the program that has LibTorch and MPI.
struct TrainingHost {
  // Asked only for a device other than the processor. Throws InputError if it cannot be used.
  std::function<ReferenceFactory(const std::string& device)> open_device;
  RemotePlayers* remote = nullptr;
};

// The `train` command.
void lead_training(const Arguments& arguments, const Context& context, const TrainingHost& host);

}  // namespace qubic
