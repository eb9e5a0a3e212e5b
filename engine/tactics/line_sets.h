#pragma once

#include <algorithm>
#include <utility>

#include "engine/rules/bits.h"

namespace qubic {

// A set of lines, by their indexes below `Size`, which is 128 or a multiple of 256. It is held in
// vector registers.
template <int Size>
class LineSet {
 public:
  void insert(int line) {
    parts_[line / kPartBits][line % kPartBits / kWordBits] |= bit<Word>(line % kWordBits);
  }

  [[gnu::always_inline]] LineSet operator~() const {
    return from_parts([&](int i) { return ~parts_[i]; });
  }
  [[gnu::always_inline]] LineSet operator&(const LineSet& other) const {
    return from_parts([&](int i) { return parts_[i] & other.parts_[i]; });
  }
  [[gnu::always_inline]] LineSet operator|(const LineSet& other) const {
    return from_parts([&](int i) { return parts_[i] | other.parts_[i]; });
  }
  [[gnu::always_inline]] LineSet operator^(const LineSet& other) const {
    return from_parts([&](int i) { return parts_[i] ^ other.parts_[i]; });
  }
  [[gnu::always_inline]] void operator&=(const LineSet& other) { *this = *this & other; }
  [[gnu::always_inline]] void operator|=(const LineSet& other) { *this = *this | other; }

  [[gnu::always_inline]] int size() const {
    int count = 0;
    for (const Part part : parts_) {
      for (int word = 0; word < kPartWords; ++word) count += std::popcount(Word{part[word]});
    }
    return count;
  }

  // Calls visit(index) for each line, lowest first.
  template <typename Visit>
  [[gnu::always_inline]] void for_each(Visit visit) const {
    if constexpr (kParts == 1) {
      for (int word = 0; word < kPartWords; ++word) {
        for (const int line : BitsOf{Word{parts_[0][word]}}) visit(word * kWordBits + line);
      }
    } else if (!is_empty()) {  // As most sets of a large board's lines are.
      for (BitIterator<int, kWords> line(std::bit_cast<std::array<Word, kWords>>(*this));
           line != std::default_sentinel; ++line)
        visit(*line);
    }
  }

 private:
  static constexpr int kPartBits = std::min(Size, 256);
  static constexpr int kPartWords = kPartBits / kWordBits;
  static constexpr int kParts = Size / kPartBits;
  static constexpr std::size_t kWords = Size / kWordBits;
  using TwoWords [[gnu::vector_size(16)]] = Word;
  using FourWords [[gnu::vector_size(32)]] = Word;
  using Part = std::conditional_t<kPartWords == 2, TwoWords, FourWords>;

  template <typename Make>
  [[gnu::always_inline]] static LineSet from_parts(Make make) {
    LineSet made;
#pragma GCC unroll 4
    for (int i = 0; i < kParts; ++i) made.parts_[i] = make(i);
    return made;
  }

  bool is_empty() const {
    Part any{};
    for (const Part part : parts_) any |= part;
    return std::bit_cast<Bitboard>(any) == 0;
  }

  Part parts_[kParts]{};  // NOLINT(*-c-arrays): std::array would drop the alignment.
};

}  // namespace qubic
