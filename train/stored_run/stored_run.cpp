#include "train/stored_run/stored_run.h"

#include "mcts/model_files/model_file.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/formats/settings_file.h"

namespace qubic {
namespace {

void check_belongs(const Path& file, const Model& model, const TrainingConfig& config) {
  if (model.rules.name() == config.game && model.custom.has_value() == config.has_custom_network &&
      model.shape.has_size_of(config.network))
    return;
  throw InputError(
      "{}: it belongs to another run, of {} with {}", file.string(), model.rules.name(),
      model.custom ? "a custom network"
                   : fmt::format("width {} and {} blocks", model.shape.width, model.shape.blocks));
}

}  // namespace

std::vector<RunPaths> RunPaths::for_each_game(const TrainingConfig& config) const {
  std::vector<RunPaths> all{{root}};
  for (const std::string& name : config.also_games) all.push_back({root, Rules::parse(name)});
  return all;
}

Path RunPaths::shard(int iteration) const { return games() / fmt::format("{:06}.h5", iteration); }

Path RunPaths::saved_model(int iteration) const {
  return models() / fmt::format("{:06}.h5", iteration);
}

std::vector<int> RunPaths::saved_iterations() const {
  std::vector<int> iterations;
  for (const Path& file : files_in(models(), ".h5")) {
    const std::string digits = file.stem();
    if (digits.size() == 6 && is_digits(digits)) iterations.push_back(std::stoi(digits));
  }
  return iterations;
}

// A config.toml alone may be the user's own file.
bool RunPaths::holds_run() const {
  const bool has_models = !files_in(models(), ".h5").empty();
  const bool has_state =
      std::filesystem::exists(metrics()) || std::filesystem::exists(checkpoint());
  return std::filesystem::exists(config()) ? has_state || has_models : has_state && has_models;
}

TrainingConfig RunPaths::read_config() const {
  Settings settings = load_settings(config());
  return TrainingConfig::read_keys(settings);
}

bool RunPaths::holds_results() const {
  std::error_code absent;
  const bool has_rows = std::filesystem::file_size(metrics(), absent) > 0 && !absent;
  return has_rows || std::filesystem::exists(checkpoint()) || std::filesystem::exists(model()) ||
         !files_in(games(), ".h5").empty() || !files_in(models(), ".h5").empty();
}

Checkpoint RunPaths::read_checkpoint(const TrainingConfig& config) const {
  Checkpoint stored = load_checkpoint(checkpoint());
  const std::string fixed_keys = "\n" + config.fixed_keys();
  for (const std::string_view line : words(stored.fixed_keys, "\n")) {
    if (fixed_keys.find(fmt::format("\n{}\n", line)) != std::string::npos) continue;
    throw InputError("{}: it belongs to another run, or {} has been edited: it was trained with {}",
                     checkpoint().string(), this->config().filename().string(), line);
  }
  check_belongs(checkpoint(), stored.model, config);
  return stored;
}

StrengthRecord RunPaths::read_strength(int iterations_done) const {
  if (!std::filesystem::exists(strength())) return {};
  try {
    return StrengthRecord::read(strength(), iterations_done);
  } catch (const InputError& error) {
    throw InputError("{}. Restore the file, or move it away to have the run rated again",
                     error.what());
  }
}

Shard RunPaths::read_shard(const TrainingConfig& config, int iteration) const {
  Shard stored = load_shard(shard(iteration));
  if (stored.rules != also_game.value_or(Rules::parse(config.game)) ||
      stored.iteration != iteration)
    throw InputError("{}: it belongs to another run or iteration", shard(iteration).string());
  return stored;
}

std::vector<TestPosition> RunPaths::read_graded_positions(const TrainingConfig& config) const {
  return read_positions(Game(config.game), graded_positions());
}

void refuse_file_of_a_run(const Path& file) {
  const Path real = real_path(file);
  const auto refuse_if = [&](bool is_own, const RunPaths& run) {
    if (!is_own || !run.holds_run()) return;
    throw InputError("{} lies among the run {}'s own files; write elsewhere",
                     printable(file.string()), printable(run.root.string()));
  };
  const Path folder = real.parent_path();
  const RunPaths beside{folder};
  const RunPaths above{folder.parent_path()};
  const Path also = above.root.parent_path();
  refuse_if(real == beside.model() || real == beside.checkpoint(), beside);
  refuse_if(folder == above.games() || folder == above.models(), above);
  refuse_if(folder == above.games() && also.filename() == RunPaths::kAlso, {also.parent_path()});
}

Model read_model_of_run(const Path& file, const TrainingConfig& config) {
  Model model = load_any_model(file);
  check_belongs(file, model, config);
  return model;
}

void RunPaths::check_fits(const TrainingConfig& config,
                          bool (*must_stay)(const std::string& key)) const {
  const auto stored = read_config().entries();
  const auto wanted = config.entries();
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto& [key, value] = wanted[i];
    if (value != stored[i].second && must_stay(key)) {
      throw InputError("{} is {} in the run at {} and cannot become {}", key, stored[i].second,
                       root.string(), value)
          .with_remedy("for a new run, choose another directory with", "out");
    }
  }
}

void RunPaths::check_not_past(const TrainingConfig& config, int iterations_done) const {
  if (iterations_done > config.iterations) {
    throw InputError("iterations is {}, but the run at {} has already done {}", config.iterations,
                     root.string(), iterations_done);
  }
}

}  // namespace qubic
