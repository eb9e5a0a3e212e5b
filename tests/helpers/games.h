#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "eval/agents/built_in_agents.h"
#include "play/levels/levels.h"
#include "support/system/files.h"
#include "train/gradient/losses.h"

namespace qubic::test {

// The named games, some grids of every kind and size, and tic-tac-toe with every combination of
// options.
std::vector<std::string> all_game_names();

// Any box within the limits, flat or not, with any line length and rules.
Rules random_grid(int most_cells, Rng& rng);

Position after(const Game& game, std::string_view moves);

// An unfinished position after `plies` random moves, or as near to that as games last.
Position random_position(const Game& game, int plies, Rng& rng);

// The rows of a file of positions: each with the text after its TAB.
std::vector<std::pair<Position, std::string>> labelled_positions(const Game& game,
                                                                 const Path& path);

// Plain minimax, as the reference for everything cleverer.
class Minimax {
 public:
  explicit Minimax(const Game& game) : game_(game) {}

  Outcome value(const Position& position);

 private:
  const Game& game_;
  std::unordered_map<Position, Outcome, PositionHash> known_;
};

// The worst that any sequence of replies can do to an agent in the given seat.
Outcome worst_outcome(const Game& game, Agent& agent, Player seat, const Position& start = {});

// The kinds that the qubic program has.
const AgentRegistry& standard_agents();

inline AgentFactory load_agent(const Game& game, std::string_view spec) {
  return standard_agents().load(game, spec);
}

inline EvaluatorFactory shipped_guide(const Game& game) {
  return standard_agents().guide(game, "model");
}

// Random positions, each with one right move, that the first player always wins.
std::vector<Sample> made_up_samples(const Game& game);

}  // namespace qubic::test
