#pragma once

#include <optional>

#include "support/formats/json_lines.h"
#include "support/system/locks.h"
#include "train/report/event_log.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/stored_run.h"

namespace qubic {

// A run that this process owns. The metrics grow by a line, and every other file appears by rename.
// The checkpoint's rename commits an iteration: whatever a killed run wrote beyond it is either
// reused or written again.
class RunDirectory {
 public:
  // Starts a run, or resumes the one that is there. Throws InputError, with nothing
  // changed, if the directory holds something else, is in use, or does not fit the config.
  RunDirectory(const Path& root, const TrainingConfig& config, const Monitor& monitor);

  const RunPaths& paths() const { return paths_; }
  const Checkpoint& checkpoint() const { return checkpoint_; }
  const TrainingConfig& config() const { return config_; }
  const StrengthRecord& strength() const { return strength_; }

  // For the sizes of iterations that have no games yet.
  void change_config(TrainingConfig config);

  void publish_strength(StrengthRecord record);
  void publish_report() const;

  // A shard that is already there stays as it is.
  void publish_shard(const Shard& shard) const;

  void commit(const Checkpoint& checkpoint, const MetricsRow& row, bool keep_model);

 private:
  // Returns the bytes of the metrics that stay.
  std::uintmax_t resume(const Monitor& monitor);
  void publish_config() const;
  void refuse_users_model() const;
  void delete_old_shards() const;

  TrainingConfig config_;
  RunPaths paths_;
  std::optional<DirectoryLock> lock_;
  Checkpoint checkpoint_;
  StrengthRecord strength_;
  std::optional<JsonLinesWriter> metrics_;
  std::optional<EventLog> events_;
  bool has_metrics_ = false;
};

}  // namespace qubic
