#pragma once

#include <vector>
#include "engine/solver/proof_table.h"
#include "support/core/file_format.h"
#include "support/system/files.h"
#include "support/system/locks.h"

namespace qubic {

// The costliest part of a solver's table, in a file. What it says of a position does not depend on
// the guide, the threads or the position that was being solved.
class ProofCheckpoint {
 public:
  static constexpr FileFormat kFormat{"qubic-proof", 1};

  // Fills the table from the file, if there is one. Throws InputError for any other kind of file,
  // or one that another proof is using.
  ProofCheckpoint(const Game& game, ProofTable& table, Path file, const Monitor& monitor = {});

  // The nodes that earlier runs searched.
  std::int64_t earlier_nodes() const { return earlier_nodes_; }

  // Adds the table to what the file holds, since a small table forgets much of that. `nodes` are
  // this run's.
  void save(std::int64_t nodes);

  // Every few seconds at first, and less often once saving takes long.
  void save_if_due(std::int64_t nodes);

 private:
  struct Stored {
    std::int64_t nodes = 0;
    std::vector<ProofTable::Entry> entries;
  };

  Stored read() const;

  const Game& game_;
  ProofTable& table_;
  Path file_;
  FileLock lock_;
  std::int64_t earlier_nodes_ = 0;
  Stopwatch since_saved_;
  double seconds_to_save_ = 0;
};

}  // namespace qubic
