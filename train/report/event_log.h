#pragma once

#include <vector>

#include "support/system/files.h"
#include "train/rating/run_ratings.h"
#include "train/stored_run/metrics.h"

namespace qubic {

// A run's metrics again, as TensorBoard's event files. TensorBoard reads a directory's files in the
// order of their names, and never reads a byte twice. So each sitting has a new file, which holds
// the iterations that the earlier ones lack. Everything throws Failure if it cannot write.
class EventLog {
 public:
  EventLog(Path directory, const std::vector<MetricsRow>& rows_so_far);

  void append(const MetricsRow& row);

  // Those that it has not logged yet, as the fit now stands.
  void append(const std::vector<RatedModel>& ratings);

 private:
  void write(const MetricsRow& row, double end_time);
  void write(const std::string& events, double start_time);

  Path directory_;
  Path path_;
  Descriptor file_;  // Opened when there is something to write.
  int files_ = 0;    // Of earlier sittings, which may have been in the same second.
  std::int64_t last_logged_ = -1;
  std::int64_t last_rated_ = -1;
};

}  // namespace qubic
