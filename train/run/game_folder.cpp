#include "train/run/game_folder.h"

namespace qubic {

namespace fs = std::filesystem;

GameFolder::GameFolder(RunPaths paths, int iterations_done, const Monitor& monitor)
    : paths_(std::move(paths)), strength_(paths_.read_strength(iterations_done)) {
  const StoredMetrics metrics = fs::exists(paths_.metrics())
                                    ? read_metrics_up_to(paths_.metrics(), iterations_done)
                                    : StoredMetrics();
  if (std::ssize(metrics.rows) < iterations_done) {
    monitor.note(fmt::format("warning: {} has lost rows, so totals and curves leave them out",
                             paths_.metrics().string()));
  }
  has_metrics_ = !metrics.rows.empty();
  kept_bytes_ = metrics.bytes;
}

void GameFolder::open() {
  make_directory(paths_.game_folder());
  metrics_.emplace(paths_.metrics(), kept_bytes_);
  make_directory(paths_.games());
  remove_drafts(paths_.game_folder());
  remove_drafts(paths_.games());
}

void GameFolder::publish_strength(StrengthRecord record) {
  strength_ = std::move(record);
  publish_file(paths_.strength(), kStateOfAJob, json_document(strength_.to_json()));
}

void GameFolder::append(const MetricsRow& row) {
  metrics_->append(row.to_json());
  metrics_->sync();
  has_metrics_ = true;
}

void GameFolder::publish_shard(const Shard& shard) const {
  if (!has_shard(shard.iteration))
    publish_file(paths_.shard(shard.iteration), kStateOfAJob, encode_shard(shard));
}

void GameFolder::delete_old_shards(double most_bytes, int first_needed, int newest) const {
  double bytes = 0;
  for (int iteration = newest; iteration > 0; --iteration) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(paths_.shard(iteration), absent);
    if (absent) continue;
    bytes += static_cast<double>(size);
    if (bytes > most_bytes && iteration < first_needed) fs::remove(paths_.shard(iteration));
  }
}

}  // namespace qubic
