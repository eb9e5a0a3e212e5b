#pragma once

#include <optional>

#include "support/formats/json_lines.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/stored_run.h"

namespace qubic {

// What a run keeps of one of its games: the shards, the metrics and the ratings.
class GameFolder {
 public:
  // Reads what is there of so many iterations, and changes nothing. Throws InputError.
  GameFolder(RunPaths paths, int iterations_done, const Monitor& monitor);

  // Drops the metrics of later iterations. It must come before any writing.
  void open();

  const RunPaths& paths() const { return paths_; }
  const StrengthRecord& strength() const { return strength_; }
  bool has_metrics() const { return has_metrics_; }
  bool has_shard(int iteration) const { return std::filesystem::exists(paths_.shard(iteration)); }

  void publish_strength(StrengthRecord record);
  void append(const MetricsRow& row);

  // A shard that is already there stays as it is.
  void publish_shard(const Shard& shard) const;

  // Keeps the newest that fit in so many bytes, and all from `first_needed` on.
  void delete_old_shards(double most_bytes, int first_needed, int newest) const;

 private:
  RunPaths paths_;
  StrengthRecord strength_;
  std::uintmax_t kept_bytes_ = 0;
  bool has_metrics_ = false;
  std::optional<JsonLinesWriter> metrics_;
};

}  // namespace qubic
