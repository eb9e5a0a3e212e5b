#pragma once

#include <limits>

#include "engine/solver/solver.h"
#include "eval/agents/book_agent.h"

namespace qubic {

struct BookOrder {
  Position start;
  double seconds = 60;
  int most_passes = std::numeric_limits<int>::max();
  SolverOptions solver;  // Its guide also orders the moves that are tried.
  Book earlier;          // One for the same start, to go on from. The solver checks its moves.
  std::uint64_t seed = 1;
  Monitor monitor;

  // Given the smallest book so far: now and then, at the end, and before a stop is passed on.
  std::function<void(const Book&)> on_book;
};

struct BookReport {
  Book book;
  Player winner = Player::kFirst;
  double seconds = 0;
};

// A small strategy that wins from the start for the side that can. Throws Failure for a draw, or
// if the time ends before the solver has found a first strategy.
BookReport search_for_book(const Game& game, const BookOrder& order);

}  // namespace qubic
