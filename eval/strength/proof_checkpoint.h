#pragma once

#include "engine/solver/proof_table.h"
#include "support/core/file_format.h"
#include "support/system/files.h"

namespace qubic {

// The costliest part of a solver's table, in a file. What it says of a position does not depend on
// the guide, the threads or the position that was being solved.
class ProofCheckpoint {
 public:
  static constexpr FileFormat kFormat{"qubic-proof", 1};

  // Fills the table from the file, if there is one. Throws InputError for any other kind of file.
  ProofCheckpoint(const Game& game, ProofTable& table, Path file);

  // The nodes that earlier runs searched.
  std::int64_t earlier_nodes() const { return earlier_nodes_; }

  // `nodes` are this run's.
  void save(std::int64_t nodes);

  // Every few seconds at first, and less often once saving takes long.
  void save_if_due(std::int64_t nodes);

 private:
  void load();

  const Game& game_;
  ProofTable& table_;
  Path file_;
  std::int64_t earlier_nodes_ = 0;
  Stopwatch since_saved_;
  double seconds_to_save_ = 0;
};

}  // namespace qubic
