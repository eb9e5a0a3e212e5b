#pragma once

#include "train/report/run_groups.h"
#include "train/sweep/sweep_order.h"

namespace qubic {

struct SweepResult {
  Comparison comparison;
  Path report;
  std::vector<std::string> failures;  // A sentence on each run that is left out, as for diverging.

  // docs/json.md lists the fields.
  Json to_json() const;
};

// Trains whatever the directory still lacks, plays the groups against each other, and writes the
// report. Throws InputError, or Stopped with every finished iteration kept.
SweepResult sweep(SweepOrder order, const Monitor& monitor = {});

bool holds_sweep(const Path& directory);

// The directory itself if it holds none.
RunPaths any_run_of_sweep(const Path& directory);

// Throws InputError unless it has ended.
Comparison read_sweep(const Path& directory);

}  // namespace qubic
