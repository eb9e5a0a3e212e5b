#pragma once

#include "cli/command.h"
#include "train/run/run_source.h"
#include "train/run/training.h"

namespace qubic {

// What training may need of qubic-train, the program that has LibTorch and MPI.
struct TrainingHost {
  // Asked only for a config that needs LibTorch. Throws InputError if it cannot be used.
  std::function<ReferenceFactory(const std::string& device)> open_device;
  RemotePlayers* remote = nullptr;
};

// The `train` and `sweep` commands.
void lead_training(const Arguments& arguments, const Context& context, const TrainingHost& host);
ExitStatus lead_sweep(const Arguments& arguments, const Context& context, const TrainingHost& host);

// The config that the operand or --game names, and the same with the flags laid over it.
RunSource find_run(const Arguments& arguments);
Settings training_settings(const Arguments& arguments, const RunSource& source);

}  // namespace qubic
