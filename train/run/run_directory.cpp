#include "train/run/run_directory.h"

#include "mcts/model_files/model_file.h"
#include "support/core/error.h"
#include "support/formats/comments.h"
#include "support/system/text_file.h"
#include "train/report/run_report.h"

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
  require_replaceable(paths_.report(), kTrainingReport);
  metrics_.emplace(paths_.metrics(), paths_.holds_results() ? resume(monitor) : 0);
  publish_config();
  for (const Path& directory : {root, paths_.games(), paths_.models()}) {
    make_directory(directory);
    remove_drafts(directory);
  }
  checkpoint_.fixed_keys = config.fixed_keys();
  if (!fs::exists(paths_.checkpoint()))
    publish_file(paths_.checkpoint(), kStateOfAJob, encode_checkpoint(checkpoint_));
  const std::string model_bytes = encode_model(checkpoint_.model);
  if (checkpoint_.model.iteration == 0)
    publish_file(paths_.saved_model(0), kStateOfAJob, model_bytes);
  publish_file(paths_.model(), kStateOfAJob, model_bytes);
  if (config.storage.tensorboard) events_.emplace(root, read_metrics(paths_.metrics()));
  publish_strength(strength_);
}

void RunDirectory::change_config(TrainingConfig config) {
  config_ = std::move(config);
  publish_config();
}

void RunDirectory::publish_strength(StrengthRecord record) {
  strength_ = std::move(record);
  publish_file(paths_.strength(), kStateOfAJob, json_document(strength_.to_json()));
  if (events_) events_->append(ratings_of(strength_));
}

void RunDirectory::publish_report() const {
  // If the metrics are lost, the old page is the last trace of them.
  if (has_metrics_ || checkpoint_.model.iteration == 0)
    publish_file(paths_.report(), kTrainingReport, run_report(ReportedRun::read(paths_)));
}

void RunDirectory::publish_config() const {
  std::string toml = config_.to_toml();
  if (fs::exists(paths_.config())) {
    if (paths_.read_config().to_toml() == toml) return;
    toml = with_toml_comments_of(read_text_file(paths_.config(), kMegabyte), toml);
  }
  publish_file(paths_.config(), kStateOfAJob, toml);
}

// model.h5 is written again from the checkpoint. It may be damaged, or an iteration behind.
void RunDirectory::refuse_users_model() const {
  Model model;
  try {
    model = load_model(paths_.model());
  } catch (const InputError&) {
    return;
  }
  const Model& own = checkpoint_.model;
  const bool is_earlier =
      model.rules == own.rules && model.shape == own.shape && model.iteration < own.iteration;
  std::error_code absent;
  const bool is_kept =
      fs::exists(paths_.saved_model(model.iteration), absent) &&
      checksum_of_file(paths_.saved_model(model.iteration)) == checksum_of_file(paths_.model());
  if (model != own && !is_earlier && !is_kept) {
    throw InputError(
        "{} is not the model of this run's checkpoint, and going on would replace it. Move it away",
        paths_.model().string());
  }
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
  refuse_users_model();
  strength_ = paths_.read_strength(done);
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
  if (!fs::exists(path)) publish_file(path, kStateOfAJob, encode_shard(shard));
}

void RunDirectory::commit(const Checkpoint& checkpoint, const MetricsRow& row, bool keep_model) {
  const std::string model_bytes = encode_model(checkpoint.model);
  if (keep_model)
    publish_file(paths_.saved_model(checkpoint.model.iteration), kStateOfAJob, model_bytes);
  metrics_->append(row.to_json());
  metrics_->sync();
  has_metrics_ = true;
  checkpoint_ = checkpoint;
  checkpoint_.fixed_keys = config_.fixed_keys();
  publish_file(paths_.checkpoint(), kStateOfAJob, encode_checkpoint(checkpoint_));
  publish_file(paths_.model(), kStateOfAJob, model_bytes);
  if (events_) events_->append(row);
  fs::remove(paths_.drill());
  delete_old_shards();
}

}  // namespace qubic
