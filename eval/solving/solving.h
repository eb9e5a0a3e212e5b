#pragma once

#include <optional>

#include "engine/certificate/certificate.h"
#include "engine/solver/proof_progress.h"
#include "engine/solver/solver.h"
#include "eval/solving/certificate_file.h"
#include "support/system/files.h"

namespace qubic {

struct SolveOrder {
  // With neither limit, the value gets a minute. Without `seconds`, a certificate gets its own.
  std::optional<std::int64_t> nodes;
  std::optional<double> seconds;
  Monitor monitor;

  SolverOptions solver;
  std::optional<Path> checkpoint;
  bool all_moves = false;  // Spend the rest of the budget on the value of every legal move.
  std::optional<Path> certificate;
};

struct SolveReport {
  Position position;
  Solution solution;  // In a lost position, its move is the longest defence.
  std::optional<PerMove<std::optional<Outcome>>> move_values;
  ProofProgress progress;  // Of a value that is not proved.
  std::int64_t nodes = 0;
  double seconds = 0;
  std::optional<std::string> checkpoint_failure;
  CertificateOutcome certificate;
};

// "loss ruled out; proof of a win 40%, draw 3%"
std::string describe(const ProofProgress& progress);

// The game may be over. A stop throws Stopped, unless the answer is there and only its certificate
// is not.
SolveReport solve_position(const Game& game, const Position& position, const SolveOrder& order);

}  // namespace qubic
