#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/rules/types.h"

namespace qubic {

// The attacker's moves, ending with the one that completes a line. The blocks between are implied.
class ThreatSequence {
 public:
  void push_back(Move move) {
    assert(size_ < moves_.size());
    moves_[size_++] = move;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  std::span<const Move> moves() const { return {moves_.data(), size_}; }
  Move first() const { return moves_[0]; }
  int plies() const { return 2 * size_ - 1; }
  int threats() const { return size_ - 1; }

 private:
  std::array<Move, kMaxCells / 2> moves_{};
  std::uint8_t size_ = 0;
};

}  // namespace qubic
