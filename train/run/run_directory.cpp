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
  if (paths_.holds_results()) resume();
  for (const RunPaths& game : paths_.for_each_game(config))
    folders_.emplace_back(game, checkpoint_.model.iteration, monitor);
  for (GameFolder& folder : folders_) folder.open();
  publish_config();
  make_directory(paths_.models());
  remove_drafts(paths_.models());
  checkpoint_.fixed_keys = config.fixed_keys();
  if (!fs::exists(paths_.checkpoint()))
    publish_file(paths_.checkpoint(), kStateOfAJob, encode_checkpoint(checkpoint_));
  const std::string model_bytes = encode_model(checkpoint_.model);
  if (checkpoint_.model.iteration == 0)
    publish_file(paths_.saved_model(0), kStateOfAJob, model_bytes);
  publish_file(paths_.model(), kStateOfAJob, model_bytes);
  if (config.storage.tensorboard) events_.emplace(root, read_metrics(paths_.metrics()));
  for (std::size_t game = 0; game < folders_.size(); ++game)
    publish_strength(game, folders_[game].strength());
}

void RunDirectory::change_config(TrainingConfig config) {
  config_ = std::move(config);
  publish_config();
}

void RunDirectory::publish_strength(std::size_t game, StrengthRecord record) {
  folders_[game].publish_strength(std::move(record));
  if (events_ && game == 0) events_->append(ratings_of(strength()));
}

void RunDirectory::publish_report() const {
  // If the metrics are lost, the old page is the last trace of them.
  if (folders_[0].has_metrics() || checkpoint_.model.iteration == 0)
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
    model = load_any_model(paths_.model());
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

void RunDirectory::resume() {
  try {
    checkpoint_ = paths_.read_checkpoint(config_);
  } catch (const InputError& error) {
    const std::vector<Path> saved = files_in(paths_.models(), ".h5");
    const Path model = fs::exists(paths_.model()) || saved.empty() ? paths_.model() : saved.back();
    throw InputError("{}. Restore the file, or begin a new run{}", error.what(),
                     fs::exists(model) && !config_.has_custom_network
                         ? " with start_from=" + model.string()
                         : "")
        .with_remedy("name its directory with", "out");
  }
  paths_.check_not_past(config_, checkpoint_.model.iteration);
  refuse_users_model();
}

// Those of the replay window stay whatever their size, since resuming needs them.
void RunDirectory::delete_old_shards() const {
  const double cap = config_.storage.shard_megabytes * kMegabyte;
  if (cap == 0) return;
  const int newest = checkpoint_.model.iteration + 1;
  for (const GameFolder& folder : folders_) {
    folder.delete_old_shards(cap / static_cast<double>(folders_.size()),
                             newest - config_.training.window, newest);
  }
}

void RunDirectory::commit(const Checkpoint& checkpoint, std::span<const MetricsRow> rows,
                          bool keep_model) {
  const std::string model_bytes = encode_model(checkpoint.model);
  if (keep_model)
    publish_file(paths_.saved_model(checkpoint.model.iteration), kStateOfAJob, model_bytes);
  for (std::size_t game = 0; game < rows.size(); ++game) folders_[game].append(rows[game]);
  checkpoint_ = checkpoint;
  checkpoint_.fixed_keys = config_.fixed_keys();
  publish_file(paths_.checkpoint(), kStateOfAJob, encode_checkpoint(checkpoint_));
  publish_file(paths_.model(), kStateOfAJob, model_bytes);
  if (events_) events_->append(rows[0]);
  fs::remove(paths_.drill());
  delete_old_shards();
}

}  // namespace qubic
