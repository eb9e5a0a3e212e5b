#pragma once

#include "engine/solver/proof_table.h"

namespace qubic {

// How much of the proof of each value is done, from 0 to 1. A side's moves count alike where all
// must be refuted, and the furthest counts where one is enough. It is no measure of the time left.
struct ProofProgress {
  double win = 0;
  double draw = 0;
  double loss = 0;
  std::optional<Outcome> ruled_out;  // A win or a loss that is disproved.

  static ProofProgress of(const Game& game, const ProofTable& table, const Position& position);
};

}  // namespace qubic
