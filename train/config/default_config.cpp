#include "train/config/default_config.h"

#include <algorithm>

namespace qubic {

TrainingConfig default_config(const Rules& rules, bool starts_from_general) {
  TrainingConfig config;
  const int cells = rules.cell_count();
  const bool is_small = cells <= 25;
  config.iterations = std::clamp(2 * cells, 10, 60);
  config.network = {.width = 16, .blocks = is_small ? 3 : 5};
  // A game's cost grows with its length and with the cost of each evaluation.
  config.self_play.games = std::clamp(8000 / cells, 60, 300);
  config.self_play.simulations = is_small ? 48 : 36;
  config.self_play.opening_plies = std::clamp(cells / 4, 2, 8);
  config.self_play.temperature = is_small ? 0.8 : 0.6;
  config.training.learning_rate = 0.01;
  config.training.window = 15;
  config.training.outcome_weight = is_small ? 0.5 : 0.7;
  config.evaluation.games = 40;
  config.evaluation.closing_games = 100;
  config.evaluation.closing_simulations = 200;
  // Larger steps undo what the model knows: 0.002 cost 37 Elo in a short run on 12x12.
  if (starts_from_general) config.training.learning_rate = 0.0005;
  config.evaluation.every = config.iterations / 2;
  return config;
}

TrainingConfig default_custom_config(const Rules& rules) {
  TrainingConfig config = default_config(rules);
  config.iterations = 20;
  config.self_play.games = 256;
  config.training.optimiser = "adam";
  config.training.learning_rate = 0.003;
  config.training.window = 8;
  config.evaluation.every = config.iterations / 2;
  return config;
}

}  // namespace qubic
