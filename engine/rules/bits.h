#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <iterator>

namespace qubic {

inline constexpr int kMaxCells = 128;
inline constexpr int kMaxLines = 256;

// A set of cells. Bit (layer * rows + row) * columns + column stands for a cell, as in a written
// position. One layer of Qubic:
//
//      0  1  2  3
//      4  5  6  7      the next layer is 16 to 31, and so on
//      8  9 10 11
//     12 13 14 15
using Bitboard = __uint128_t;

// Inner loops are compiled a second time for this, which holds a board of up to 64 cells.
using Word = std::uint64_t;
inline constexpr int kWordBits = 64;

static_assert(8 * sizeof(Bitboard) == kMaxCells, "a bit for each cell");

template <typename Cells = Bitboard>
constexpr Cells bit(int cell) {
  assert(cell >= 0 && cell < 8 * static_cast<int>(sizeof(Cells)));
  return Cells{1} << cell;
}

constexpr std::array<Word, 1> words_of(Word cells) { return {cells}; }
constexpr std::array<Word, 2> words_of(Bitboard cells) {
  return {static_cast<Word>(cells), static_cast<Word>(cells >> kWordBits)};
}

template <typename Cells>
constexpr bool has_several(Cells cells) {
  return (cells & (cells - 1)) != 0;
}

template <typename Cells>
constexpr int count_of(Cells cells) {
  int count = 0;
  for (const Word word : words_of(cells)) count += std::popcount(word);
  return count;
}

// The set bits of some words, lowest first, as `Item`s.
template <typename Item, std::size_t Words>
class BitIterator {
 public:
  constexpr explicit BitIterator(const std::array<Word, Words>& words) : words_(words) {
    skip_empty_words();
  }

  constexpr Item operator*() const { return Item(base_ + std::countr_zero(words_[0])); }
  constexpr void operator++() {
    words_[0] &= words_[0] - 1;
    skip_empty_words();
  }
  constexpr bool operator==(std::default_sentinel_t /*end*/) const { return words_[0] == 0; }

 private:
  // Moving the words down, rather than indexing them, keeps them in registers.
  constexpr void skip_empty_words() {
    while (words_[0] == 0) {
      Word later = 0;
      for (std::size_t i = 1; i < Words; ++i) later |= words_[i - 1] = words_[i];
      words_.back() = 0;
      if (later == 0) return;
      base_ += kWordBits;
    }
  }

  std::array<Word, Words> words_;
  int base_ = 0;
};

// for (const int cell : BitsOf{cells})
template <typename Cells>
struct BitsOf {
  Cells bits;

  constexpr explicit BitsOf(Cells cells) : bits(cells) {}
  constexpr auto begin() const {
    return BitIterator<int, words_of(Cells{}).size()>(words_of(bits));
  }
  static constexpr std::default_sentinel_t end() { return {}; }
};

// There must be a cell.
template <typename Cells>
constexpr int lowest_of(Cells cells) {
  assert(cells != 0);
  return *BitsOf{cells}.begin();
}

}  // namespace qubic
