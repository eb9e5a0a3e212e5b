#pragma once

#include <optional>

#include "engine/certificate/certificate.h"
#include "engine/solver/solver.h"

namespace qubic {

struct SolveOrder {
  Budget budget;
  std::size_t table_bytes = Solver::kDefaultTableBytes;
  bool all_moves = false;  // Spend the rest of the budget on the value of every legal move.
  bool certificate = false;
  std::optional<double> certificate_seconds;  // From the start, as the budget's are.
};

struct SolveReport {
  Position position;
  Solution solution;  // In a lost position, its move is the longest defence.
  std::optional<PerMove<std::optional<Outcome>>> move_values;
  std::int64_t nodes = 0;
  double seconds = 0;
  std::optional<Certificate> certificate;  // Only a win or a loss has one, before the game's end.
  bool certificate_timed_out = false;
};

// The game may be over.
SolveReport solve_position(const Game& game, const Position& position, const SolveOrder& order);

}  // namespace qubic
