#pragma once

#include <fstream>

#include "train/run/metrics.h"

namespace qubic {

// A run's metrics again, as a TensorBoard event file. Everything throws Failure if it cannot write.
class EventLog {
 public:
  // Replaces the file with one of the rows so far, so that it never holds an iteration twice.
  EventLog(Path file, const std::vector<MetricsRow>& rows);

  void append(const MetricsRow& row);

 private:
  void write(const std::string& bytes);

  Path path_;
  std::ofstream file_;
  double wall_time_;  // As if the run had never paused.
};

}  // namespace qubic
