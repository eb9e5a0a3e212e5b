#pragma once

#include <cstdint>
#include <vector>

#include "engine/rules/position.h"

namespace qubic {

// Estimates of the work needed to show that the mover reaches its goal, and that it does not.
struct ProofNumbers {
  static constexpr std::uint32_t kImpossible = 1U << 30;

  std::uint32_t success = 1;
  std::uint32_t failure = 1;

  static constexpr ProofNumbers settled(bool succeeds) {
    return succeeds ? ProofNumbers{0, kImpossible} : ProofNumbers{kImpossible, 0};
  }
  constexpr bool is_settled() const { return success == 0 || failure == 0; }
};

// What a proof search remembers. It holds whole positions, so no hash collision can spoil a proof.
// It starts small and doubles up to its cap; from there it forgets what took the least work.
class ProofTable {
 public:
  struct Entry {
    Position position;
    MoveSet moves;  // Those worth trying.
    ProofNumbers numbers;
    std::uint32_t work = 0;  // 0 marks a free slot.
    Player attacker = Player::kFirst;
    std::uint8_t opened = 0;  // How many of the moves have been tried, best first.
    bool quiet = false;       // The defender is to move, and no sequence threatens.
    Move best;                // Once the mover has succeeded: how.
  };

  // Growing needs the old slots beside the new ones, and `max_bytes` covers both.
  explicit ProofTable(std::size_t max_bytes);

  const Entry* find(const Position& position, Player attacker) const;
  void store(const Entry& entry);
  void clear();

 private:
  std::size_t first_slot(const Position& position) const;
  void place(const Entry& entry);
  void grow();

  std::size_t max_slots_;
  std::size_t used_ = 0;
  std::vector<Entry> slots_;
};

}  // namespace qubic
