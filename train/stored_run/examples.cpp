#include "train/stored_run/examples.h"

#include "support/core/error.h"
#include "train/data/replay_window.h"
#include "train/stored_run/stored_run.h"

namespace qubic {
namespace {

std::vector<Path> shard_files(const std::vector<Path>& paths) {
  std::vector<Path> files;
  for (const Path& path : paths) {
    const RunPaths run{path};
    const std::vector<Path> found = std::filesystem::is_directory(path)
                                        ? files_in(run.holds_run() ? run.games() : path, ".h5")
                                        : std::vector{path};
    if (found.empty()) throw InputError("{} holds no shards", path.string());
    files.insert(files.end(), found.begin(), found.end());
  }
  if (files.empty()) throw InputError("name a shard or a run");
  return files;
}

Example turned_example(Example example, const Symmetry& symmetry) {
  example.sample = example.sample.turned_by(symmetry);
  example.played = symmetry.apply(example.played);
  for (MoveResult& result : example.moves) result.move = symmetry.apply(result.move);
  return example;
}

}  // namespace

Examples load_examples(const std::vector<Path>& paths, const ExampleOptions& options,
                       const Monitor& monitor) {
  const std::vector<Path> files = shard_files(paths);
  ProgressMeter progress(monitor, "loading", "shards", std::ssize(files));
  Rng rng(options.symmetry_seed.value_or(0));
  Examples examples;
  std::optional<Game> game;
  std::int64_t number = 0;
  for (const Path& file : files) {
    monitor.throw_if_stopped();
    const Shard shard = load_shard(file);
    if (!game) game.emplace(examples.rules = shard.rules);
    if (shard.rules != examples.rules)
      throw InputError("{}: its games are of {}, not {}", file.string(), shard.rules.name(),
                       game->name());
    const std::vector<Symmetry>& symmetries = game->symmetries().all();
    examples.has_move_values = examples.has_move_values || shard.has_move_values();
    for (const SelfPlayGame& played : shard.games) {
      const std::vector<Sample> last_first = samples_of(*game, played, options.outcome_weight);
      auto sample = last_first.rbegin();
      Outcome outcome = played.first_player_outcome;
      for (const auto& [move, target] : played.turns) {
        if (target) {
          examples.rows.push_back(
              turned_example({*sample++, target->chances, number, move, outcome, target->moves},
                             symmetries[options.symmetry_seed ? rng.below(symmetries.size()) : 0]));
        }
        outcome = -outcome;
      }
      ++number;
    }
    progress.advance();
  }
  return examples;
}

}  // namespace qubic
