#pragma once

#include <cstdint>
#include <optional>

#include "engine/solver/proof_slots.h"

namespace qubic {

// One part of the proof table: a hash table for one thread at a time. It starts small and doubles
// up to its cap. From there it forgets what took the least work.
class ProofShelf {
 public:
  // Growing needs the old slots beside the new ones, and `max_bytes` covers both.
  ProofShelf(const Game& game, std::size_t max_bytes);

  const ProofSlots& slots() const { return slots_; }
  std::optional<std::size_t> slot_of(const Position& position, Player attacker) const;

  // As ProofTable's.
  ProofEntry store(const ProofEntry& entry);
  void raise_work(const Position& position, Player attacker, std::int64_t work);
  void reserve(std::size_t entries);
  void clear();

 private:
  std::size_t first_slot(const Position& position) const;
  ProofEntry place(const ProofEntry& entry);
  void grow();

  ProofSlots slots_;
  std::size_t max_slots_;
  std::size_t used_ = 0;
};

}  // namespace qubic
