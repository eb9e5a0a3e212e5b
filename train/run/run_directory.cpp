#include "train/run/run_directory.h"

#include "mcts/network/model_file.h"
#include "support/core/error.h"

namespace qubic {
namespace {

namespace fs = std::filesystem;

}  // namespace

RunDirectory::RunDirectory(const Path& root, const TrainingConfig& config, const Monitor& monitor)
    : config_(config), paths_{root} {
  // The empty metrics file is a run's first, so a start that was killed at once is recognised.
  const bool barely_started = fs::exists(paths_.metrics()) && !paths_.holds_results();
  if (!paths_.holds_run() && !barely_started) DirectoryLock::require_unused(root, "run");
  if (!paths_.holds_results()) checkpoint_ = Checkpoint::starting_from(config.first_model());
  lock_.emplace(root).warn_if_unguarded(monitor);
  if (paths_.holds_run()) paths_.check_fits(config, is_fixed_for_a_run);
  metrics_.emplace(paths_.metrics(), paths_.holds_results() ? resume(monitor) : 0);
  publish_file(paths_.config(), config.to_toml());
  for (const Path& directory : {root, paths_.games(), paths_.models()}) {
    make_directory(directory);
    remove_unpublished_files(directory);
  }
  checkpoint_.fixed_keys = config.fixed_keys();
  if (!fs::exists(paths_.checkpoint()))
    publish_file(paths_.checkpoint(), encode_checkpoint(checkpoint_));
  const std::string model_bytes = encode_model(checkpoint_.model);
  if (checkpoint_.model.iteration == 0) publish_file(paths_.saved_model(0), model_bytes);
  publish_file(paths_.model(), model_bytes);
  if (config.storage.tensorboard) events_.emplace(paths_.events(), read_metrics(paths_.metrics()));
}

std::uintmax_t RunDirectory::resume(const Monitor& monitor) {
  try {
    checkpoint_ = paths_.read_checkpoint(config_);
  } catch (const InputError& error) {
    const std::vector<Path> saved = files_in(paths_.models(), ".h5");
    const Path model = fs::exists(paths_.model()) || saved.empty() ? paths_.model() : saved.back();
    throw InputError("{}. Restore the file, or begin a new run{}", error.what(),
                     fs::exists(model) ? " with start_from=" + model.string() : "")
        .with_remedy("name its directory with", "out");
  }
  const int done = checkpoint_.model.iteration;
  paths_.check_not_past(config_, done);
  const StoredMetrics metrics =
      fs::exists(paths_.metrics()) ? read_metrics_up_to(paths_.metrics(), done) : StoredMetrics();
  if (std::ssize(metrics.rows) < done) {
    monitor.note(fmt::format("warning: {} has lost rows, so totals and curves leave them out",
                             paths_.metrics().string()));
  }
  has_metrics_ = !metrics.rows.empty();
  return metrics.bytes;
}

// Those of the replay window stay whatever their size, since resuming needs them.
void RunDirectory::delete_old_shards() const {
  const double cap = config_.storage.shard_megabytes * kMegabyte;
  if (cap == 0) return;
  const int first_needed = checkpoint_.model.iteration + 1 - config_.training.window;
  double bytes = 0;
  for (int iteration = checkpoint_.model.iteration + 1; iteration > 0; --iteration) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(paths_.shard(iteration), absent);
    if (absent) continue;
    bytes += static_cast<double>(size);
    if (bytes > cap && iteration < first_needed) fs::remove(paths_.shard(iteration));
  }
}

void RunDirectory::publish_shard(const Shard& shard) const {
  const Path path = paths_.shard(shard.iteration);
  if (!fs::exists(path)) publish_file(path, encode_shard(shard));
}

void RunDirectory::commit(const Checkpoint& checkpoint, const MetricsRow& row, bool keep_model) {
  const std::string model_bytes = encode_model(checkpoint.model);
  if (keep_model) publish_file(paths_.saved_model(checkpoint.model.iteration), model_bytes);
  metrics_->append(row.to_json());
  metrics_->sync();
  has_metrics_ = true;
  checkpoint_ = checkpoint;
  checkpoint_.fixed_keys = config_.fixed_keys();
  publish_file(paths_.checkpoint(), encode_checkpoint(checkpoint_));
  publish_file(paths_.model(), model_bytes);
  if (events_) events_->append(row);
  delete_old_shards();
}

}  // namespace qubic
