#include "train/run/run_directory.h"

#include "mcts/network/model_file.h"
#include "support/core/error.h"

namespace qubic {
namespace {

namespace fs = std::filesystem;

bool may_change_on_resume(const std::string& key) {
  return key == "iterations" || key == "training.device" || key.starts_with("evaluation.") ||
         key.starts_with("storage.");
}

void check_config_fits(const RunPaths& paths, const TrainingConfig& config) {
  const auto stored = paths.read_config().entries();
  const auto wanted = config.entries();
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto& [key, value] = wanted[i];
    if (value != stored[i].second && !may_change_on_resume(key)) {
      throw InputError("{} is {} in the run at {} and cannot become {}", key, stored[i].second,
                       paths.root.string(), value)
          .with_remedy("start a new run with", "out");
    }
  }
}

}  // namespace

Path RunPaths::shard(int iteration) const { return games() / fmt::format("{:06}.h5", iteration); }

Path RunPaths::saved_model(int iteration) const {
  return models() / fmt::format("{:06}.h5", iteration);
}

// A config.toml alone may be the user's own file.
bool RunPaths::holds_run() const {
  return fs::exists(config()) && (fs::exists(metrics()) || fs::exists(checkpoint()));
}

TrainingConfig RunPaths::read_config() const {
  Settings settings = Settings::load(config());
  return TrainingConfig::read_keys(settings);
}

RunDirectory::RunDirectory(const Path& root, const TrainingConfig& config, const Monitor& monitor)
    : config_(config), paths_{root} {
  // The empty metrics file is a run's first, so a start that was killed at once is recognised.
  const bool barely_started = fs::exists(paths_.metrics()) && fs::is_empty(paths_.metrics());
  if (!paths_.holds_run() && !barely_started) DirectoryLock::require_unused(root, "run");
  const auto has_weights = [&] {
    return fs::exists(paths_.checkpoint()) || fs::exists(paths_.model());
  };
  if (!has_weights()) checkpoint_ = Checkpoint::starting_from(config.first_model());
  lock_.emplace(root);
  if (paths_.holds_run()) check_config_fits(paths_, config);
  if (has_weights()) resume(monitor);

  publish_file(paths_.metrics(), metrics_);
  publish_file(paths_.config(), config.to_toml());
  for (const Path& directory : {root, paths_.games(), paths_.models()}) {
    make_directory(directory);
    remove_unpublished_files(directory);
  }
  if (!fs::exists(paths_.checkpoint()))
    publish_file(paths_.checkpoint(), encode_checkpoint(checkpoint_));
  const std::string model_bytes = encode_model(checkpoint_.model);
  if (checkpoint_.model.iteration == 0) publish_file(paths_.saved_model(0), model_bytes);
  publish_file(paths_.model(), model_bytes);
}

void RunDirectory::resume(const Monitor& monitor) {
  try {
    checkpoint_ = load_checkpoint(paths_.checkpoint());
  } catch (const InputError& error) {
    throw InputError("{}. Restore the file, or begin again from start_from={}", error.what(),
                     paths_.model().string())
        .with_remedy("name that run's directory with", "out");
  }
  const Model& model = checkpoint_.model;
  if (model.rules.name() != config_.game || !model.shape.has_size_of(config_.network)) {
    throw InputError("{}: it belongs to another run", paths_.checkpoint().string());
  }
  if (model.iteration > config_.iterations) {
    throw InputError("iterations is {}, but the run at {} has already done {}", config_.iterations,
                     paths_.root.string(), model.iteration);
  }
  int rows = 0;
  for (const MetricsRow& row :
       fs::exists(paths_.metrics()) ? read_metrics(paths_.metrics()) : std::vector<MetricsRow>()) {
    if (row.iteration > model.iteration) continue;
    metrics_ += row.to_line();
    ++rows;
  }
  if (rows < model.iteration) {
    monitor.note(fmt::format("warning: {} has lost rows, so totals and curves leave them out",
                             paths_.metrics().string()));
  }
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
  metrics_ += row.to_line();
  publish_file(paths_.metrics(), metrics_);
  publish_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
  checkpoint_ = checkpoint;
  publish_file(paths_.model(), model_bytes);
  delete_old_shards();
}

}  // namespace qubic
