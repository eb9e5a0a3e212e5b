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
  constexpr explicit Move(int index) : index_(static_cast<std::uint8_t>(index)) {}

  constexpr int index() const { return index_; }
  constexpr auto operator<=>(const Move&) const = default;

 private:
  std::uint8_t index_ = 0;
};

static_assert(sizeof(Move) == 1, "shards store a move in a byte");

class MoveSet {
  static constexpr std::size_t kWords = Move::kCount / kWordBits;

 public:
  constexpr MoveSet() = default;
  constexpr explicit MoveSet(Move move) { insert(move); }

  // The moves whose indexes are these cells, and then those that are `later_cells` plus `offset`.
  constexpr explicit MoveSet(Bitboard cells) : words_{words_of(cells)[0], words_of(cells)[1]} {}
  constexpr MoveSet(Bitboard cells, Bitboard later_cells, int offset) {
    assert(offset > 0 && offset <= kMaxCells);
    const auto low = words_of(cells | later_cells << (offset - 1) << 1);
    const auto high = words_of(later_cells >> (kMaxCells - offset));
    words_ = {low[0], low[1], high[0], high[1]};
  }

  constexpr bool empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }
  constexpr int size() const {
    int count = 0;
    for (const Word word : words_) count += std::popcount(word);
    return count;
  }
  constexpr bool contains(Move move) const {
    return (words_[move.index() / kWordBits] & bit_of(move)) != 0;
  }

  // The set must hold more than `rank` moves.
  constexpr Move operator[](int rank) const {
    assert(rank >= 0 && rank < size());
    auto move = begin();
    while (rank-- > 0) ++move;
    return *move;
  }

  constexpr void insert(Move move) { words_[move.index() / kWordBits] |= bit_of(move); }
  constexpr void erase(Move move) { words_[move.index() / kWordBits] &= ~bit_of(move); }

  constexpr MoveSet operator&(MoveSet other) const { return merged(other, std::bit_and()); }
  constexpr MoveSet operator|(MoveSet other) const { return merged(other, std::bit_or()); }
  constexpr MoveSet operator-(MoveSet other) const {
    return merged(other, [](Word kept, Word taken) { return kept & ~taken; });
  }
  constexpr bool operator==(const MoveSet&) const = default;

  // This set, or the fallback if this one is empty.
  constexpr MoveSet or_else(MoveSet fallback) const { return empty() ? fallback : *this; }

  constexpr BitIterator<Move, kWords> begin() const { return BitIterator<Move, kWords>(words_); }
  static constexpr std::default_sentinel_t end() { return {}; }

  std::vector<Move> to_vector() const {
    std::vector<Move> moves;
    for (const Move move : *this) moves.push_back(move);
    return moves;
  }

 private:
  static constexpr Word bit_of(Move move) { return bit<Word>(move.index() % kWordBits); }

  template <typename Merge>
  constexpr MoveSet merged(MoveSet other, Merge merge) const {
    for (std::size_t i = 0; i < kWords; ++i) other.words_[i] = merge(words_[i], other.words_[i]);
    return other;
  }

  std::array<Word, kWords> words_{};
};

// A value for every move.
template <typename Value>
struct PerMove {
  std::array<Value, Move::kCount> values{};

  constexpr Value& operator[](Move move) { return values[move.index()]; }
  constexpr const Value& operator[](Move move) const { return values[move.index()]; }
  constexpr bool operator==(const PerMove&) const = default;

  // Those of `moves` that have the highest value.
  constexpr MoveSet best_of(MoveSet moves) const {
    MoveSet best;
    for (const Move move : moves) {
      if (best.empty() || (*this)[move] > (*this)[best[0]]) best = MoveSet(move);
      if ((*this)[move] == (*this)[best[0]]) best.insert(move);
    }
    return best;
  }
};

}  // namespace qubic
