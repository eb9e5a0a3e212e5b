#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/system/files.h"
#include "train/data/shard.h"
#include "train/learner/checkpoint.h"
#include "train/run/config.h"
#include "train/run/metrics.h"

namespace qubic {

// Where a run keeps its files.
struct RunPaths {
  Path root;

  Path config() const { return root / "config.toml"; }
  Path model() const { return root / "model.h5"; }
  Path checkpoint() const { return root / "checkpoint.h5"; }
  Path metrics() const { return root / "metrics.jsonl"; }
  Path graded_positions() const { return root / "graded.tsv"; }
  Path report() const { return root / "report.html"; }
  Path games() const { return root / "games"; }
  Path models() const { return root / "models"; }
  Path shard(int iteration) const;
  Path saved_model(int iteration) const;

  bool holds_run() const;
  TrainingConfig read_config() const;
};

// A run that this process owns. Every file appears by rename, and the checkpoint's rename commits
// an iteration: whatever a killed run wrote beyond it is either reused or written again.
class RunDirectory {
 public:
  // Starts a run, or resumes the one that is there. Throws InputError, with nothing
  // changed, if the directory holds something else, is in use, or does not fit the config.
  RunDirectory(const Path& root, const TrainingConfig& config, const Monitor& monitor);

  const RunPaths& paths() const { return paths_; }
  const Checkpoint& checkpoint() const { return checkpoint_; }

  // A shard that is already there stays as it is.
  void publish_shard(const Shard& shard) const;

  void commit(const Checkpoint& checkpoint, const MetricsRow& row, bool keep_model);

 private:
  void resume(const Monitor& monitor);
  void delete_old_shards() const;

  TrainingConfig config_;
  RunPaths paths_;
  std::optional<DirectoryLock> lock_;
  Checkpoint checkpoint_;
  std::string metrics_;
};

}  // namespace qubic
