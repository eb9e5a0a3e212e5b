#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/rules/position.h"

namespace qubic {

// How many leaves, roughly, must still be solved to prove that the mover reaches its goal, and to
// disprove it. They are for the side to move, as the literature's phi and delta are, so one rule
// serves OR and AND nodes: a child's disproof number counts towards its parent's proof.
struct ProofNumbers {
  static constexpr std::uint32_t kInfinity = 1U << 30;

  std::uint32_t proof = 1;
  std::uint32_t disproof = 1;

  static constexpr ProofNumbers solved(bool mover_reaches_goal) {
    return mover_reaches_goal ? ProofNumbers{0, kInfinity} : ProofNumbers{kInfinity, 0};
  }
  constexpr bool is_proved() const { return proof == 0; }
  constexpr bool is_disproved() const { return disproof == 0; }
  constexpr bool is_solved() const { return is_proved() || is_disproved(); }

  // Only a solved position may reach infinity, so sums and products stop short of it.
  static constexpr std::uint32_t finite(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, kInfinity - 1));
  }
};

// The transposition table. It holds whole positions, so no hash collision can spoil a proof.
// It starts small and doubles up to its cap; from there it forgets what took the least work.
class ProofTable {
 public:
  struct Entry {
    Position position;
    MoveSet moves;  // Those worth trying.
    ProofNumbers numbers;
    std::uint32_t work : 31 = 0;  // Nodes expanded at and below it. 0 marks a free slot.
    bool quiet : 1 = false;       // The defender is to move, and no sequence threatens.
    std::uint16_t opened = 0;     // How many of the moves have been tried, best first.
    Player attacker = Player::kFirst;
    Move best;  // Once the position is proved: how.
  };
  static_assert(sizeof(Entry) == 80, "the table's capacity in a given memory follows from this");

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
