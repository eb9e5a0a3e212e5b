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

  // A win by threats comes with the first move of the shortest. One in the opening may have no
  // move.
  Solution solve(const Position& position, std::int64_t nodes, Player favourite);

  // For the side that makes the move, which is the favourite.
  std::optional<Outcome> value_of(const Position& position, Move move, std::int64_t nodes);

  // A move that allows no win by threats, or else only the longest.
  Move best_resistance(const Position& position);

  // A winning move, and then both sides' best play: to the game's end, if `nodes` prove each step.
  std::vector<Move> winning_line(const Position& position, Move first, std::int64_t nodes);

  // The move, and the rest of a win in at most this many threats that starts with it, blocks
  // included. Empty if there is none.
  std::vector<Move> win_by_threats(const Position& position, Move first, int most_threats);

  ThreatSearch& threats() { return threats_; }
  Solver& solver() { return solver_; }
  std::int64_t nodes() const { return solver_.nodes(); }
  void forget() { solver_.forget(); }

 private:
  const Game& game_;
  Monitor monitor_;
  Solver solver_;
  ThreatSearch threats_;
};

bool forces_a_reply(const Game& game, const Position& position, Move move);

bool ends_the_game(const Game& game, Position position, const std::vector<Move>& line);

}  // namespace qubic
