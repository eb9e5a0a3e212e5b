#pragma once

#include <array>
#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>

namespace qubic {

inline constexpr int kMaxCells = 256;
inline constexpr int kMaxLines = 1024;

// Inner loops are compiled also for these two, which hold boards of up to 64 and 128 cells.
using Word = std::uint64_t;
using DoubleWord = __uint128_t;
inline constexpr int kWordBits = 64;

// A set of cells, which behaves as an unsigned number of 256 bits and fits one vector register.
// Cells are numbered as in a written position. One layer of Qubic:
//
//      0  1  2  3
//      4  5  6  7      the next layer is 16 to 31, and so on
//      8  9 10 11
//     12 13 14 15
class Bitboard {
 public:
  static constexpr int kWords = kMaxCells / kWordBits;
  using Words = std::array<Word, kWords>;  // The lowest first.

  constexpr Bitboard() = default;
  constexpr Bitboard(std::integral auto cells) : lanes_{static_cast<Word>(cells), 0, 0, 0} {}
  constexpr Bitboard(DoubleWord cells)
      : lanes_{static_cast<Word>(cells), static_cast<Word>(cells >> kWordBits), 0, 0} {}
  constexpr explicit Bitboard(const Words& words)
      : lanes_{words[0], words[1], words[2], words[3]} {}

  // Empty if there is no such cell.
  static Bitboard only(int cell) {
    const Lanes is_its_word = Lanes{0, 1, 2, 3} == static_cast<Word>(cell) / kWordBits;
    return Bitboard(is_its_word & Word{1} << static_cast<Word>(cell) % kWordBits);
  }

  static Bitboard all_or_none(bool all) { return Bitboard(Lanes{} - static_cast<Word>(all)); }

  // These two drop the cells that do not fit.
  explicit operator Word() const { return lanes_[0]; }
  explicit operator DoubleWord() const { return DoubleWord{lanes_[1]} << kWordBits | lanes_[0]; }

  Word word(int index) const { return lanes_[index]; }
  Words words() const { return {lanes_[0], lanes_[1], lanes_[2], lanes_[3]}; }

  Bitboard operator~() const { return Bitboard(~lanes_); }
  Bitboard operator&(Bitboard other) const { return Bitboard(lanes_ & other.lanes_); }
  Bitboard operator|(Bitboard other) const { return Bitboard(lanes_ | other.lanes_); }
  Bitboard operator^(Bitboard other) const { return Bitboard(lanes_ ^ other.lanes_); }
  void operator&=(Bitboard other) { lanes_ &= other.lanes_; }
  void operator|=(Bitboard other) { lanes_ |= other.lanes_; }

  Bitboard operator<<(int places) const { return starting_at(-places); }
  Bitboard operator>>(int places) const { return starting_at(places); }

  bool operator==(const Bitboard& other) const {
    const Lanes differences = lanes_ ^ other.lanes_;
#ifdef __AVX__
    using Operand [[gnu::vector_size(32)]] = long long;
    return __builtin_ia32_ptestz256(Operand(differences), Operand(differences)) != 0;
#else
    return (differences[0] | differences[1] | differences[2] | differences[3]) == 0;
#endif
  }

  std::strong_ordering operator<=>(const Bitboard& other) const {
    for (int index = kWords - 1; index > 0; --index) {
      if (word(index) != other.word(index)) return word(index) <=> other.word(index);
    }
    return word(0) <=> other.word(0);
  }

 private:
  using Lanes [[gnu::vector_size(32), gnu::aligned(8)]] = Word;

  explicit Bitboard(Lanes lanes) : lanes_(lanes) {}

  // The 256 bits from this one on, where all before the first and after the last are 0.
  [[gnu::noinline]] Bitboard starting_at(int first) const {
    const auto word_or_zero = [&](int index) {
      return index >= 0 && index < kWords ? word(index) : 0;
    };
    const int places = first & (kWordBits - 1);
    Words shifted{};
    for (int from = (first - places) / kWordBits; Word& next : shifted) {
      next = word_or_zero(from) >> places | word_or_zero(from + 1) << (kWordBits - 1 - places) << 1;
      ++from;
    }
    return Bitboard(shifted);
  }

  Lanes lanes_{};
};

static_assert(8 * sizeof(Bitboard) == kMaxCells, "a bit for each cell");

}  // namespace qubic
