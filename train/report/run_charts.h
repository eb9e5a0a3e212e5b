#pragma once

#include <vector>

#include "support/present/chart.h"
#include "train/report/reported_run.h"

namespace qubic {

// A run's curves against its time, with any drill marked.
struct RunCharts {
  Chart rating;
  std::vector<Chart> strength;
  std::vector<Chart> progress;

  static RunCharts of(const ReportedRun& run);
};

}  // namespace qubic
