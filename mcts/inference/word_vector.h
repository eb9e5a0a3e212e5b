#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "mcts/inference/plain_lanes.h"

namespace qubic {

// One of the network's vectors: `Width` words of 16 bits, in the registers of `Lanes`, which is
// PlainLanes or one of its faster equals. `{}` is all zeros.
template <typename Lanes, int Width>
struct alignas(Lanes::kLanes * sizeof(std::int16_t)) WordVector {
  static_assert(Width % Lanes::kLanes == 0);
  static constexpr int kParts = Width / Lanes::kLanes;
  using Words = typename Lanes::Words;
  using Values = std::array<std::int16_t, Width>;
  using Bytes = std::array<std::uint8_t, Width>;

  Words parts[kParts];  // NOLINT(*-c-arrays): std::array would drop the alignment.

  template <typename Visit>
  static void for_each_part(Visit visit) {
    [&]<int... I>(std::integer_sequence<int, I...> /*indexes*/) {
      (visit(I), ...);
    }(std::make_integer_sequence<int, kParts>());
  }

  WordVector() = default;

  // Copied a register at a time. Copied as a block, it would be kept in memory.
  WordVector(const WordVector& other) { *this = other; }
  WordVector& operator=(const WordVector& other) {  // NOLINT(*-self-assignment)
    for_each_part([&](int i) { parts[i] = other.parts[i]; });
    return *this;
  }

  static WordVector filled_with(int value) {
    WordVector filled;
    for_each_part([&](int i) { filled.parts[i] = static_cast<std::int16_t>(value) - Words{}; });
    return filled;
  }

  // That row of a table whose rows are as wide as this.
  static WordVector row_of(const std::int16_t* table, int row = 0) {
    WordVector read;
    for_each_part([&](int i) {
      std::memcpy(&read.parts[i], table + row * Width + i * Lanes::kLanes, sizeof(Words));
    });
    return read;
  }

  Values values() const {
    Values values;
    std::memcpy(values.data(), parts, sizeof(values));
    return values;
  }

  // Sums stop at the ends of the 16 bits.
  WordVector operator+(const WordVector& other) const { return with<Lanes::add>(other); }
  void operator+=(const WordVector& other) { *this = *this + other; }

  // Times `factors`, which count in steps of 2^-15.
  WordVector scaled_by(const WordVector& factors) const { return with<Lanes::scale>(factors); }

  WordVector at_least(const WordVector& floor) const { return with<Lanes::raise>(floor); }

  WordVector complement() const {
    WordVector result;
    for_each_part([&](int i) { result.parts[i] = ~parts[i]; });
    return result;
  }

  // For words from 0 to 255.
  void store_bytes(std::uint8_t* bytes) const {
    for_each_part([&](int i) { Lanes::store_bytes(parts[i], bytes + i * Lanes::kLanes); });
  }

  // Zero if all are negative.
  int highest() const {
    std::int16_t highest = 0;
    for (const std::int16_t value : values()) highest = std::max(highest, value);
    return highest;
  }

  std::int32_t dot(const WordVector& other) const {
    const Values own = values();
    const Values others = other.values();
    std::int32_t sum = 0;
    for (int i = 0; i < Width; ++i) sum += own[i] * others[i];
    return sum;
  }

  // A ByteMatrix, ready to multiply inputs of one scale.
  class Product {
   public:
    Product(const ByteMatrix& matrix, ByteScale scale)
        : Product(matrix, scale, std::make_integer_sequence<int, kParts>()) {}

    WordVector operator()(const Bytes& input) const {
      WordVector output;
      for_each_part([&](int i) { parts_[i].multiply(input.data(), output.parts[i]); });
      return output;
    }

   private:
    template <int... I>
    Product(const ByteMatrix& matrix, ByteScale scale, std::integer_sequence<int, I...> /*parts*/)
        : parts_{{{matrix, I * Lanes::kLanes, scale}...}} {}

    std::array<typename Lanes::template Product<Width>, kParts> parts_;
  };

 private:
  template <auto Operation>
  WordVector with(const WordVector& other) const {
    WordVector result = *this;
    for_each_part([&](int i) { Operation(result.parts[i], other.parts[i]); });
    return result;
  }
};

}  // namespace qubic
