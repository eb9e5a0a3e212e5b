#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <iterator>

#include "engine/rules/bitboard.h"

// What is done to a set of cells, alike for a Word, a DoubleWord and a Bitboard.

namespace qubic {

template <typename Cells = Bitboard>
Cells bit(int cell) {
  assert(cell >= 0 && cell < 8 * static_cast<int>(sizeof(Cells)));
  if constexpr (std::same_as<Cells, Bitboard>) {
    return Bitboard::only(cell);
  } else {
    return Cells{1} << cell;
  }
}

inline std::array<Word, 1> words_of(Word cells) { return {cells}; }
inline std::array<Word, 2> words_of(DoubleWord cells) {
  return {static_cast<Word>(cells), static_cast<Word>(cells >> kWordBits)};
}
inline Bitboard::Words words_of(Bitboard cells) { return cells.words(); }

template <typename Cells>
inline constexpr std::size_t kWordsIn = std::tuple_size_v<decltype(words_of(Cells{}))>;

// How many words hold so many cells, lines or moves.
constexpr int words_for(int bits) { return (bits + kWordBits - 1) / kWordBits; }

template <typename Cells>
int count_of(Cells cells) {
  int count = 0;
#pragma GCC unroll 4
  for (const Word word : words_of(cells)) count += std::popcount(word);
  return count;
}

// The set bits of some words, lowest first, as `Item`s.
template <typename Item, std::size_t Words>
class BitIterator {
 public:
  explicit BitIterator(const std::array<Word, Words>& words) : words_(words), bits_(words[0]) {
#pragma GCC unroll 8
    for (std::size_t i = 1; i < Words; ++i) later_words_ |= (words[i] != 0 ? 1U : 0U) << i;
    skip_empty_words();
  }

  Item operator*() const { return Item(base_ + std::countr_zero(bits_)); }
  void operator++() {
    bits_ &= bits_ - 1;
    skip_empty_words();
  }
  bool operator==(std::default_sentinel_t /*end*/) const { return bits_ == 0; }

 private:
  void skip_empty_words() {
    if (Words == 1 || bits_ != 0 || later_words_ == 0) return;
    const int next = std::countr_zero(later_words_);
    later_words_ &= later_words_ - 1;
    bits_ = words_[next];
    base_ = next * kWordBits;
  }

  std::array<Word, Words> words_;
  Word bits_;                 // What is left of the current word.
  unsigned later_words_ = 0;  // A bit for each that is not empty.
  int base_ = 0;
};

// for (const int cell : BitsOf{cells})
template <typename Cells>
struct BitsOf {
  Cells bits;

  explicit BitsOf(Cells cells) : bits(cells) {}
  auto begin() const { return BitIterator<int, kWordsIn<Cells>>(words_of(bits)); }
  static constexpr std::default_sentinel_t end() { return {}; }
};

// There must be a cell.
template <typename Cells>
int lowest_of(Cells cells) {
  assert(cells != 0);
  return *BitsOf{cells}.begin();
}

template <typename Cells>
Cells without_lowest(Cells cells) {
  return cells & (cells - 1);
}
inline Bitboard without_lowest(Bitboard cells) {
  return cells == 0 ? cells : cells ^ bit(lowest_of(cells));
}

template <typename Cells>
bool has_several(Cells cells) {
  return without_lowest(cells) != 0;
}
inline bool has_several(Bitboard cells) { return count_of(cells) > 1; }

}  // namespace qubic
