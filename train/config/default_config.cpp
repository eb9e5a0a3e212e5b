#include "train/config/default_config.h"

#include <algorithm>

namespace qubic {

TrainingConfig default_config(const Rules& rules) {
  TrainingConfig config;
  const int cells = rules.cell_count();
  constexpr int kSmallBoard = 25;
  config.iterations = std::clamp(2 * cells, 10, 60);
  config.network = {.width = 16, .blocks = cells <= kSmallBoard ? 3 : 5};
  // A game's cost grows with its length and with the cost of each evaluation.
  config.self_play.games = std::clamp(8000 / cells, 60, 300);
  config.self_play.simulations = 48;
  config.self_play.opening_plies = std::clamp(cells / 4, 2, 8);
  config.self_play.temperature = 0.8;
  config.training.learning_rate = 0.01;
  config.training.window = 15;
  config.training.outcome_weight = 0.5;
  config.evaluation.every = config.iterations / 2;
  config.evaluation.games = 40;
  config.evaluation.closing_games = 100;
  config.evaluation.closing_simulations = 200;
  return config;
}

}  // namespace qubic
