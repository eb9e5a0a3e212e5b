#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstdint>
#include <vector>

#include "engine/rules/bits.h"

// Every outcome and value in this program is for the side to move in the position it belongs to,
// unless its name says otherwise.

namespace qubic {

// A seat. Which letter the first player writes is a matter of notation.
enum class Player : std::uint8_t { kFirst, kSecond };

constexpr int index_of(Player player) { return static_cast<int>(player); }
constexpr Player other(Player player) { return static_cast<Player>(1 - index_of(player)); }

enum class Outcome : std::int8_t { kLoss = -1, kDraw = 0, kWin = 1 };

// The same outcome for the other side.
constexpr Outcome operator-(Outcome outcome) {
  return static_cast<Outcome>(-static_cast<int>(outcome));
}

// A move's index is its cell. Under wild, an `o` adds the game's second mark offset.
class Move {
 public:
  static constexpr int kCount = 2 * kMaxCells;

  constexpr Move() = default;
  constexpr explicit Move(int index) : index_(static_cast<std::uint16_t>(index)) {}

  constexpr int index() const { return index_; }
  constexpr auto operator<=>(const Move&) const = default;

 private:
  std::uint16_t index_ = 0;
};

class MoveSet {
 public:
  static constexpr std::size_t kWords = Move::kCount / kWordBits;
  using Words = std::array<Word, kWords>;

  constexpr MoveSet() = default;
  explicit MoveSet(Move move) { insert(move); }
  static MoveSet from_halves(Bitboard low, Bitboard high) { return {low, high}; }

  // The moves whose indexes are these cells, and then those that are `later_cells` plus `offset`.
  explicit MoveSet(Bitboard cells) : low_(cells) {}
  MoveSet(Bitboard cells, Bitboard later_cells, int offset)
      : low_(cells | later_cells << offset), high_(later_cells >> (kMaxCells - offset)) {}

  bool empty() const { return (low_ | high_) == 0; }
  int size() const { return count_of(low_) + (high_ == 0 ? 0 : count_of(high_)); }
  bool contains(Move move) const { return !(*this & MoveSet(move)).empty(); }

  // The set must hold more than `rank` moves.
  Move operator[](int rank) const {
    assert(rank >= 0 && rank < size());
    auto move = begin();
    while (rank-- > 0) ++move;
    return *move;
  }

  // No bit of a Bitboard stands for an index outside it, so both halves can be treated alike.
  void insert(Move move) {
    low_ |= Bitboard::only(move.index());
    high_ |= Bitboard::only(move.index() - kMaxCells);
  }
  void erase(Move move) { *this = *this - MoveSet(move); }

  MoveSet operator&(MoveSet other) const { return {low_ & other.low_, high_ & other.high_}; }
  MoveSet operator|(MoveSet other) const { return {low_ | other.low_, high_ | other.high_}; }
  MoveSet operator-(MoveSet other) const { return {low_ & ~other.low_, high_ & ~other.high_}; }
  bool operator==(const MoveSet&) const = default;

  // This set, or the fallback if this one is empty.
  MoveSet or_else(MoveSet fallback) const { return empty() ? fallback : *this; }

  Words words() const { return std::bit_cast<Words>(*this); }
  BitIterator<Move, kWords> begin() const { return BitIterator<Move, kWords>(words()); }
  static constexpr std::default_sentinel_t end() { return {}; }

  std::vector<Move> to_vector() const {
    std::vector<Move> moves;
    for (const Move move : *this) moves.push_back(move);
    return moves;
  }

 private:
  MoveSet(Bitboard low, Bitboard high) : low_(low), high_(high) {}

  Bitboard low_;
  Bitboard high_;  // Only wild, on a board of over 128 cells, has moves here.
};

// A value for every move.
template <typename Value>
struct PerMove {
  std::array<Value, Move::kCount> values{};

  constexpr Value& operator[](Move move) { return values[move.index()]; }
  constexpr const Value& operator[](Move move) const { return values[move.index()]; }
  constexpr bool operator==(const PerMove&) const = default;

  // Those of `moves` that have the highest value.
  MoveSet best_of(MoveSet moves) const {
    MoveSet best;
    for (const Move move : moves) {
      if (best.empty() || (*this)[move] > (*this)[best[0]]) best = MoveSet(move);
      if ((*this)[move] == (*this)[best[0]]) best.insert(move);
    }
    return best;
  }
};

}  // namespace qubic
