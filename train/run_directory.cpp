#include "train/run_directory.h"

#include "mcts/model_file.h"
#include "support/error.h"
#include "train/metrics.h"

namespace qubic {
namespace {

namespace fs = std::filesystem;

bool may_change_on_resume(const std::string& key) {
  return key == "iterations" || key == "training.device" || key.starts_with("evaluation.");
}

void check_config_fits(const RunPaths& paths, const TrainingConfig& config) {
  const auto stored = paths.read_config().entries();
  const auto wanted = config.entries();
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto& [key, value] = wanted[i];
    if (value != stored[i].second && !may_change_on_resume(key)) {
      throw InputError("{} is {} in the run at {} and cannot become {}; give --out for a new run",
                       key, stored[i].second, paths.root.string(), value);
    }
  }
}

}  // namespace

Path RunPaths::shard(int iteration) const { return games() / fmt::format("{:06}.h5", iteration); }

Path RunPaths::saved_model(int iteration) const {
  return models() / fmt::format("{:06}.h5", iteration);
}

// A config.toml alone may be the user's own file.
bool RunPaths::holds_run() const { return fs::exists(config()) && fs::exists(metrics()); }

TrainingConfig RunPaths::read_config() const {
  Settings settings = Settings::load(config());
  return TrainingConfig::read_keys(settings);
}

RunDirectory::RunDirectory(const Path& root, const TrainingConfig& config, const Model& first)
    : paths_{root}, checkpoint_(Checkpoint::starting_from(first)) {
  // The empty metrics file is a run's first, so a start that was killed at once is recognised.
  const bool barely_started = fs::exists(paths_.metrics()) && fs::is_empty(paths_.metrics());
  if (!paths_.holds_run() && !barely_started) DirectoryLock::require_unused(root, "run");
  lock_.emplace(root);
  if (paths_.holds_run()) check_config_fits(paths_, config);

  if (fs::exists(paths_.checkpoint()) || fs::exists(paths_.model())) {
    checkpoint_ = load_checkpoint(paths_.checkpoint());
    const Model& model = checkpoint_.model;
    if (model.rules != first.rules || model.shape != first.shape) {
      throw InputError("{}: it belongs to another run", paths_.checkpoint().string());
    }
    if (model.iteration > config.iterations) {
      throw InputError("iterations is {}, but the run at {} has already done {}", config.iterations,
                       root.string(), model.iteration);
    }
    for (const Json& row : read_metrics(paths_.metrics())) {
      if (row["iteration"] <= model.iteration) metrics_ += json_line(row);
    }
  }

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

void RunDirectory::publish_shard(const Shard& shard) const {
  const Path path = paths_.shard(shard.iteration);
  if (!fs::exists(path)) publish_file(path, encode_shard(shard));
}

void RunDirectory::commit(const Checkpoint& checkpoint, const std::string& metrics_line,
                          bool keep_model) {
  const std::string model_bytes = encode_model(checkpoint.model);
  if (keep_model) publish_file(paths_.saved_model(checkpoint.model.iteration), model_bytes);
  metrics_ += metrics_line;
  publish_file(paths_.metrics(), metrics_);
  publish_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
  checkpoint_ = checkpoint;
  publish_file(paths_.model(), model_bytes);
}

}  // namespace qubic
