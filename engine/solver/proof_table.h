#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/solver/proof_slots.h"
#include "support/core/threads.h"

namespace qubic {

// The transposition table. It holds whole positions, so no hash collision can spoil a proof.
// It starts small and doubles up to its cap; from there it forgets what took the least work.
// Threads may share it.
class ProofTable {
 public:
  using Findings = ProofFindings;
  using Entry = ProofEntry;

  // Growing needs the old slots beside the new ones, and `max_bytes` covers both.
  ProofTable(const Game& game, std::size_t max_bytes);

  std::optional<Entry> find(const Position& position, Player attacker) const;

  // The same, but quicker for leaving out the moves.
  std::optional<Findings> findings(const Position& position, Player attacker) const;

  // Nothing unless that is proved or disproved.
  std::optional<bool> attacker_wins(const Position& position, Player attacker) const;

  // Returns what the table now holds, which is the old entry if another thread has solved that.
  Entry store(const Entry& entry);

  // Has an entry forgotten as late as one that took this much work.
  void raise_work(const Position& position, Player attacker, std::int64_t work);

  // At most this many entries: those that took the most work.
  std::vector<Entry> costliest(std::size_t most) const;

  // Entries that come in another table's order would crowd each other out of a small one.
  void reserve(std::size_t entries);

  void clear();

 private:
  std::size_t first_slot(const Position& position) const;
  std::optional<std::size_t> slot_of(const Position& position, Player attacker) const;
  Entry place(const Entry& entry);
  void grow();

  mutable BriefMutex mutex_;
  ProofSlots slots_;
  std::size_t max_slots_;
  std::size_t used_ = 0;
};

}  // namespace qubic
