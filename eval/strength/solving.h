#pragma once

#include <optional>

#include "engine/certificate/certificate.h"
#include "engine/solver/proof_progress.h"
#include "engine/solver/solver.h"
#include "support/system/files.h"

namespace qubic {

struct SolveOrder {
  Budget budget;
  EvaluatorFactory guide;
  int threads = 1;
  std::size_t table_bytes = SolverOptions().table_bytes;
  std::optional<Path> checkpoint;
  bool all_moves = false;  // Spend the rest of the budget on the value of every legal move.
  bool certificate = false;
  std::optional<double> certificate_seconds;  // From the start, as the budget's are.
};

struct SolveReport {
  Position position;
  Solution solution;  // In a lost position, its move is the longest defence.
  std::optional<PerMove<std::optional<Outcome>>> move_values;
  ProofProgress progress;  // Of a value that is not proved.
  std::int64_t nodes = 0;
  double seconds = 0;
  std::optional<Certificate> certificate;  // Only a win or a loss has one, before the game's end.
  bool certificate_timed_out = false;
};

// "proof of a win 40%, draw 3%, loss 0%"
std::string describe(const ProofProgress& progress);

// The game may be over.
SolveReport solve_position(const Game& game, const Position& position, const SolveOrder& order);

}  // namespace qubic
