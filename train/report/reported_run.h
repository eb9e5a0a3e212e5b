#pragma once

#include <string>
#include <vector>

#include "support/present/table.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/stored_run.h"

namespace qubic {

// All that reports need of a run.
struct ReportedRun {
  std::string name;
  Path directory;
  TrainingConfig config;
  std::vector<MetricsRow> rows;
  Model model;
  StrengthRecord strength;
  std::vector<ReportedRun> also;  // The same run, as each of its `also_games` saw it.

  // Both throw InputError.
  static ReportedRun read(const RunPaths& paths);
  void read_also_games();

  // Of the model as it now is, or else null.
  const Conclusion* conclusion() const {
    return strength.conclusion && strength.conclusion->iteration == model.iteration
               ? &*strength.conclusion
               : nullptr;
  }

  // Which agent the curves of strength show, and whether forfeits went into them. Empty if there
  // are none.
  std::string measurement_note(const std::string& subject) const;
};

Table runs_table(const std::vector<const ReportedRun*>& runs);

}  // namespace qubic
