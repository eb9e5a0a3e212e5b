#pragma once

#include <optional>
#include <vector>

#include "engine/solver/solver.h"

namespace qubic {

// The solver and the threat search together, for showing a person how a proof plays out. What it
// has proved once, it proves again at once.
class Prover {
 public:
  Prover(const Game& game, Monitor monitor, SolverOptions options = {});

  // A win by threats comes with the first move of the shortest.
  Solution solve(const Position& position, std::int64_t nodes, Player favourite);

  // For the side that makes the move, which is the favourite.
  std::optional<Outcome> value_of(const Position& position, Move move, std::int64_t nodes);

  // A move that allows no win by threats, or else only the longest.
  Move best_resistance(const Position& position);

  // A winning move, and then both sides' best play: to the game's end, if `nodes` prove each step.
  std::vector<Move> winning_line(const Position& position, Move first, std::int64_t nodes);

  ThreatSearch& threats() { return threats_; }
  std::int64_t nodes() const { return solver_.nodes(); }
  void forget() { solver_.forget(); }

 private:
  const Game& game_;
  Monitor monitor_;
  Solver solver_;
  ThreatSearch threats_;
};

bool ends_the_game(const Game& game, Position position, const std::vector<Move>& line);

}  // namespace qubic
