#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "eval/agents/registry.h"
#include "mcts/network/model.h"
#include "mcts/search/techniques.h"
#include "support/documents/settings.h"
#include "train/config/schedule.h"
#include "train/config/start.h"
#include "train/learner/learner.h"

namespace qubic {

// docs/training.md explains each key.

struct SelfPlayConfig {
  static constexpr int kMostGames = 50'000;

  int games = 500;
  int simulations = 64;
  bool threats = true;
  int opening_plies = 8;
  double exploration = 1.5;
  double noise = 0.2;
  double temperature = 0.5;
  double play_out = 0.1;
  std::string evaluator = "own";
  int batch = 128;
  bool guesses = true;
  bool keeps_move_values = false;  // The key `storage.move_values`.
  Techniques techniques;           // The table `search`, which the measured agent follows too.
};

struct DrillConfig {
  int rounds = 0;
  int simulations = 64;
  double learning_rate = 0.0004;
  double seconds = 0;  // 0 allows as long as the run took.
};

struct EvaluationConfig {
  bool ratings = true;
  int every = 5;
  bool at_start = false;
  std::vector<std::string> opponents{"heuristic", "threat"};
  std::string openings;
  int games = 100;
  int simulations = 100;
  int closing_games = 200;
  int closing_simulations = 800;
  std::optional<bool> threats;  // By default, as in self-play.
};

struct GradingConfig {
  int positions = 0;
  int nodes = 5000;
};

struct StorageConfig {
  double shard_megabytes = 0;
  bool tensorboard = false;
};

struct TrainingConfig {
  static constexpr int kMostIterations = 999'998;
  static constexpr std::size_t kMostAlsoGames = 100;

  std::string game;
  std::vector<std::string> also_games;
  std::int64_t seed = 1;
  int iterations = 40;
  std::string start_from;
  std::string network_name = "lines";
  bool has_custom_network = false;
  NetworkShape network;
  SelfPlayConfig self_play;
  LearnerConfig training;
  DrillConfig drill;
  EvaluationConfig evaluation;
  GradingConfig grading;
  StorageConfig storage;
  ScheduleConfig schedule;

  // Not a key: for a new run, what `start_from` names, or a custom network's weights.
  std::shared_ptr<const Model> start;

  // Checks every key, and that the model, agents and openings that it names exist. Throws
  // InputError.
  static TrainingConfig read(Settings& settings, const AgentRegistry& agents,
                             const StartSources& sources = {});

  // The same without looking for those, which a stored run may have outlived.
  static TrainingConfig read_keys(Settings& settings);

  // `game`, and then `also_games`.
  std::vector<Rules> all_games() const;

  // The games of self-play, in each of those.
  int games_in(int iteration) const;
  std::int64_t games_in(int first_iteration, int last_iteration) const;

  // The last iteration as it stood at this one, where the learning rate reaches zero.
  int end_seen_from(int iteration) const;

  bool is_measured_with_threats() const { return evaluation.threats.value_or(self_play.threats); }

  bool plays_with_libtorch() const { return self_play.evaluator == "libtorch"; }
  bool learns_with_libtorch() const {
    return training.device != "cpu" || training.gradient == "libtorch" || network.is_wide();
  }
  bool needs_libtorch() const { return plays_with_libtorch() || learns_with_libtorch(); }

  // False for the keys of the line network, if the network is another, and for the weight decay of
  // an optimiser that is the user's.
  bool is_in_use(const std::string& key) const;

  // The model of iteration 0: untrained, or `start`.
  Model first_model() const;

  // Every key with its value in TOML, in the order of the docs.
  std::vector<std::pair<std::string, std::string>> entries() const;
  std::string to_toml() const;

  // Those that cannot change when a run resumes, as lines of "KEY = VALUE".
  std::string fixed_keys() const;
};

bool is_fixed_for_a_run(const std::string& key);

// Keeps apart the random streams that come from a run's seed.
enum class SeedUse : std::uint8_t {
  kWeights,
  kSelfPlay,
  kBatches,
  kEvaluation,
  kGrading,
  kDrill,
  kRating,
  kCustomSteps
};

}  // namespace qubic
