#pragma once

#include <optional>

#include "engine/certificate/certificate.h"
#include "engine/solver/proof_progress.h"
#include "engine/solver/solver.h"
#include "support/system/files.h"

namespace qubic {

struct SolveOrder {
  // With neither limit, the value gets a minute and the certificate all that it needs.
  std::optional<std::int64_t> nodes;
  std::optional<double> seconds;
  Monitor monitor;

  EvaluatorFactory guide;
  std::optional<int> threads;  // By default all cores, or one with `nodes`, so that results repeat.
  std::size_t table_bytes = SolverOptions().table_bytes;
  std::optional<Path> checkpoint;
  bool all_moves = false;  // Spend the rest of the budget on the value of every legal move.
  bool certificate = false;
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

// "loss ruled out; proof of a win 40%, draw 3%"
std::string describe(const ProofProgress& progress);

// The game may be over.
SolveReport solve_position(const Game& game, const Position& position, const SolveOrder& order);

}  // namespace qubic
