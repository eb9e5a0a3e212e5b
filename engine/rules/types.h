#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstdint>
#include <vector>

// Every outcome and value in this program is for the side to move in the position it belongs to,
// unless its name says otherwise.

namespace qubic {

inline constexpr int kMaxCells = 64;
inline constexpr int kMaxLines = 76;
inline constexpr int kMaxLineLength = 5;

// A set of cells. Bit (layer * size + row) * size + column stands for a cell, as in a written
// position. One layer of Qubic:
//
//      0  1  2  3
//      4  5  6  7      the next layer is 16 to 31, and so on
//      8  9 10 11
//     12 13 14 15
using Bitboard = std::uint64_t;

static_assert(8 * sizeof(Bitboard) == kMaxCells, "a bit for each cell");

constexpr Bitboard bit(int cell) {
  assert(cell >= 0 && cell < kMaxCells);
  return Bitboard{1} << cell;
}
constexpr bool has_several(Bitboard cells) { return (cells & (cells - 1)) != 0; }

// The set bits of a word, lowest first, as `Item`s.
template <typename Item>
class BitIterator {
 public:
  constexpr explicit BitIterator(std::uint64_t bits) : bits_(bits) {}
  constexpr Item operator*() const { return Item(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  constexpr bool operator==(const BitIterator&) const = default;

 private:
  std::uint64_t bits_;
};

// for (const int cell : BitsOf{board})
struct BitsOf {
  std::uint64_t bits;
  constexpr BitIterator<int> begin() const { return BitIterator<int>(bits); }
  static constexpr BitIterator<int> end() { return BitIterator<int>(0); }
};

// A seat. Which letter the first player writes is a matter of notation.
enum class Player : std::uint8_t { kFirst, kSecond };

constexpr int index_of(Player player) { return static_cast<int>(player); }
constexpr Player other(Player player) { return static_cast<Player>(1 - index_of(player)); }

enum class Outcome : std::int8_t { kLoss = -1, kDraw = 0, kWin = 1 };

// The same outcome for the other side.
constexpr Outcome operator-(Outcome outcome) {
  return static_cast<Outcome>(-static_cast<int>(outcome));
}

// A move's index is its cell. Under wild, where boards are small, an `o` adds kSecondMarkOffset.
class Move {
 public:
  static constexpr int kCount = 64;
  static constexpr int kSecondMarkOffset = 32;

  constexpr Move() = default;
  constexpr explicit Move(int index) : index_(static_cast<std::uint8_t>(index)) {}

  constexpr int index() const { return index_; }
  constexpr auto operator<=>(const Move&) const = default;

 private:
  std::uint8_t index_ = 0;
};

static_assert(sizeof(Move) == 1, "shards store a move in a byte");
static_assert(Move::kCount >= kMaxCells && Move::kCount == 2 * Move::kSecondMarkOffset);

class MoveSet {
 public:
  constexpr MoveSet() = default;
  constexpr explicit MoveSet(std::uint64_t bits) : bits_(bits) {}
  constexpr explicit MoveSet(Move move) : bits_(bit(move.index())) {}

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Move move) const { return (bits_ & bit(move.index())) != 0; }

  // The set must hold more than `rank` moves.
  constexpr Move operator[](int rank) const {
    assert(rank >= 0 && rank < size());
    auto move = begin();
    while (rank-- > 0) ++move;
    return *move;
  }

  constexpr void insert(Move move) { bits_ |= bit(move.index()); }
  constexpr void erase(Move move) { bits_ &= ~bit(move.index()); }

  constexpr MoveSet operator&(MoveSet other) const { return MoveSet(bits_ & other.bits_); }
  constexpr MoveSet operator|(MoveSet other) const { return MoveSet(bits_ | other.bits_); }
  constexpr MoveSet operator-(MoveSet other) const { return MoveSet(bits_ & ~other.bits_); }
  constexpr bool operator==(const MoveSet&) const = default;

  // This set, or the fallback if this one is empty.
  constexpr MoveSet or_else(MoveSet fallback) const { return empty() ? fallback : *this; }

  constexpr BitIterator<Move> begin() const { return BitIterator<Move>(bits_); }
  static constexpr BitIterator<Move> end() { return BitIterator<Move>(0); }

  std::vector<Move> to_vector() const {
    std::vector<Move> moves;
    for (const Move move : *this) moves.push_back(move);
    return moves;
  }

 private:
  std::uint64_t bits_ = 0;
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
