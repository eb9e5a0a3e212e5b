#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/solver/move_heuristics.h"
#include "support/core/threads.h"

namespace qubic {

// The transposition table. It holds whole positions, so no hash collision can spoil a proof.
// It starts small and doubles up to its cap; from there it forgets what took the least work.
// Threads may share it.
class ProofTable {
 public:
  struct Entry {
    Position position;
    MoveSet moves;  // Those worth trying. None in an unsolved entry that came from a checkpoint.
    MoveHeuristics heuristics;
    ProofNumbers numbers;
    std::uint32_t work : 31 = 0;  // Nodes expanded at and below it. 0 marks a free slot.
    bool quiet : 1 = false;       // The defender is to move, and no sequence threatens.
    std::uint16_t opened = 0;     // How many of the moves have been tried, best first.
    Player attacker = Player::kFirst;
    Move best;  // Once the position is proved: how.

    bool attacker_moves() const { return position.mover() == attacker; }
  };
  static_assert(sizeof(Entry) == 96, "the table's capacity in a given memory follows from this");

  // Growing needs the old slots beside the new ones, and `max_bytes` covers both.
  explicit ProofTable(std::size_t max_bytes);

  std::optional<Entry> find(const Position& position, Player attacker) const;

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
  const Entry& place(const Entry& entry);
  void grow();

  mutable BriefMutex mutex_;
  std::size_t max_slots_;
  std::size_t used_ = 0;
  std::vector<Entry> slots_;
};

}  // namespace qubic
