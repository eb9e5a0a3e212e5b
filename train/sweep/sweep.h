#pragma once

#include "train/learner/reference_network.h"
#include "train/report/run_groups.h"
#include "train/sweep/sweep_plan.h"

namespace qubic {

struct SweepOrder {
  SweepPlan plan;
  Path directory;
  const AgentRegistry& agents;
  ReferenceFactory make_reference;  // For the groups that need LibTorch.
  int threads = 1;
};

struct SweepResult {
  Comparison comparison;
  Path report;
  std::vector<std::string> failures;  // A sentence on each run that is left out, as for diverging.

  // docs/json.md lists the fields.
  Json to_json() const;
};

// Trains whatever the directory still lacks, plays the groups against each other, and writes the
// report. Throws InputError, or Stopped with every finished iteration kept.
SweepResult sweep(const SweepOrder& order, const Monitor& monitor = {});

bool holds_sweep(const Path& directory);

// The directory itself if it holds none.
RunPaths any_run_of_sweep(const Path& directory);

// Throws InputError unless it has ended.
Comparison read_sweep(const Path& directory);

}  // namespace qubic
