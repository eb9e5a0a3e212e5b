#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/solver/proof_shelf.h"
#include "support/core/bytes.h"
#include "support/core/threads.h"

namespace qubic {

// The transposition table. It holds whole positions, so no hash collision can spoil a proof.
// Threads may share it: it is then cut into shelves, each under a lock of its own.
class ProofTable {
 public:
  using Findings = ProofFindings;
  using Entry = ProofEntry;

  ProofTable(const Game& game, std::size_t max_bytes, int threads);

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
  class alignas(64) Part {
   public:
    Part(const Game& game, std::size_t max_bytes) : shelf_(game, max_bytes) {}

    template <typename Use>
    auto with_shelf(Use use) {
      const std::scoped_lock lock(lock_);
      return use(shelf_);
    }

   private:
    SpinLock lock_;
    ProofShelf shelf_;
  };

  template <typename Use>
  auto with_shelf_of(const Position& position, Use use) const;

  std::vector<std::unique_ptr<Part>> parts_;
};

}  // namespace qubic
