#pragma once

#include <memory>

#include "train/run/training.h"
#include "train/sweep/sweep_plan.h"

namespace qubic {

// Makes the network that the config names, with the first weights of the config's seed.
using CustomNetworkFactory = std::function<std::unique_ptr<CustomNetwork>(const TrainingConfig&)>;

struct SweepOrder {
  SweepPlan plan;
  Path directory;
  const AgentRegistry& agents;
  ReferenceFactory make_reference;  // For the groups that need LibTorch.
  int threads = 1;
  CustomNetworkFactory make_custom;  // For those that have a custom network.
};

// One of a sweep's runs, with any custom network that it trains.
struct SweptRun {
  SweptRun(const SweepOrder& sweep, const TrainingConfig& config, int threads)
      : custom(config.has_custom_network ? sweep.make_custom(config) : nullptr),
        order{.config = config,
              .agents = sweep.agents,
              .make_reference = config.needs_libtorch() ? sweep.make_reference : nullptr,
              .threads = threads,
              .is_compared = true,
              .custom = custom.get()} {}

  std::unique_ptr<CustomNetwork> custom;
  TrainingOrder order;
};

}  // namespace qubic
