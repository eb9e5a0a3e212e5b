#pragma once

#include <vector>

#include "eval/positions/position_file.h"
#include "train/config/config.h"
#include "train/data/shard.h"
#include "train/learner/checkpoint.h"
#include "train/stored_run/strength_record.h"

namespace qubic {

// Where a run keeps its files, and the one way to read them, for training and for inspecting.
struct RunPaths {
  static constexpr std::string_view kAlso = "also";

  Path root;
  std::optional<Rules> also_game;  // If set, the shards, metrics and strength are that game's.

  // For each of the config's games, `game` first.
  std::vector<RunPaths> for_each_game(const TrainingConfig& config) const;

  Path game_folder() const { return also_game ? root / kAlso / also_game->file_name() : root; }
  Path config() const { return root / "config.toml"; }
  Path model() const { return root / "model.h5"; }
  Path checkpoint() const { return root / "checkpoint.h5"; }
  Path metrics() const { return game_folder() / "metrics.jsonl"; }
  Path strength() const { return game_folder() / "strength.json"; }
  Path graded_positions() const { return root / "graded.tsv"; }
  Path report() const { return root / "report.html"; }
  Path drill() const { return root / "drill.h5"; }
  Path games() const { return game_folder() / "games"; }
  Path models() const { return root / "models"; }
  Path shard(int iteration) const;
  Path saved_model(int iteration) const;

  std::vector<int> saved_iterations() const;

  bool holds_run() const;
  // Whether there is anything of a run that starting over would replace.
  bool holds_results() const;

  // Each throws InputError if its file is damaged, or does not belong to a run with this config.
  TrainingConfig read_config() const;
  Checkpoint read_checkpoint(const TrainingConfig& config) const;
  void check_fits(const TrainingConfig& config, bool (*must_stay)(const std::string& key)) const;
  void check_not_past(const TrainingConfig& config, int iterations_done) const;
  StrengthRecord read_strength(int iterations_done) const;  // Empty if there is no such file.
  Shard read_shard(const TrainingConfig& config, int iteration) const;
  std::vector<TestPosition> read_graded_positions(const TrainingConfig& config) const;
};

// Throws InputError if the file is one that a run keeps for itself.
void refuse_file_of_a_run(const Path& file);

Model read_model_of_run(const Path& file, const TrainingConfig& config);

}  // namespace qubic
