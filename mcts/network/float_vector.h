#pragma once

#include <utility>

namespace qubic {

// One vector register of floats, in the compiler's own notation, which serves every processor.
template <int Lanes>
struct FloatRegister;
template <>
struct FloatRegister<4> {
  using Type [[gnu::vector_size(16)]] = float;
};
template <>
struct FloatRegister<8> {
  using Type [[gnu::vector_size(32)]] = float;
};
template <>
struct FloatRegister<16> {
  using Type [[gnu::vector_size(64)]] = float;
};

// `chosen` becomes `first` where `left` is above `right`, and else `second`.
template <typename Register>
void choose_lanes(const Register& left, const Register& right, const Register& first,
                  const Register& second, Register& chosen) {
  chosen = left > right ? first : second;
}

#ifdef QUBIC_ALSO_AVX512
// GCC settles how to compare vectors before it inlines, and without AVX-512 it goes lane by lane.
using WideRegister = FloatRegister<16>::Type;
[[gnu::target("avx512f")]] inline void choose_lanes(const WideRegister& left,
                                                    const WideRegister& right,
                                                    const WideRegister& first,
                                                    const WideRegister& second,
                                                    WideRegister& chosen) {
  chosen = left > right ? first : second;
}
#endif

// One of the network's vectors: `Width` floats, in registers of `Lanes`. Arithmetic is element by
// element, and no result depends on `Lanes`. `{}` is all zeros.
template <int Width, int Lanes>
struct alignas(Lanes * sizeof(float)) FloatVector {
  static_assert(Width % Lanes == 0);
  static constexpr int kWidth = Width;
  static constexpr int kLanes = Lanes;
  static constexpr int kRegisters = Width / Lanes;
  using Register = typename FloatRegister<Lanes>::Type;

  Register parts[kRegisters];  // NOLINT(*-c-arrays): std::array would drop the alignment.

  FloatVector() = default;
  template <typename... Registers>
  explicit FloatVector(std::in_place_t /*tag*/, Registers... registers) : parts{registers...} {}

  // Copied a register at a time. Copied as a block, it would be kept in memory.
  FloatVector(const FloatVector& other) { *this = other; }
  FloatVector& operator=(const FloatVector& other) {  // NOLINT(*-self-assignment)
    [&]<int... I>(std::integer_sequence<int, I...> /*indexes*/) {
      ((parts[I] = other.parts[I]), ...);
    }(std::make_integer_sequence<int, kRegisters>());
    return *this;
  }

  const float* data() const { return reinterpret_cast<const float*>(parts); }
  float* data() { return reinterpret_cast<float*>(parts); }
  float operator[](int index) const { return data()[index]; }

  // The vector whose registers are part(0), part(1) and so on.
  template <typename Part>
  static FloatVector from_parts(Part part) {
    return [&]<int... I>(std::integer_sequence<int, I...> /*indexes*/) {
      return FloatVector(std::in_place, part(I)...);
    }(std::make_integer_sequence<int, kRegisters>());
  }
  static FloatVector filled_with(float value) {
    return from_parts([&](int /*i*/) { return value - Register{}; });
  }

  FloatVector operator+(const FloatVector& other) const {
    return from_parts([&](int i) { return parts[i] + other.parts[i]; });
  }
  FloatVector operator-(const FloatVector& other) const {
    return from_parts([&](int i) { return parts[i] - other.parts[i]; });
  }
  FloatVector operator*(const FloatVector& other) const {
    return from_parts([&](int i) { return parts[i] * other.parts[i]; });
  }
  FloatVector operator*(float factor) const {
    return from_parts([&](int i) { return parts[i] * factor; });
  }
  void operator+=(const FloatVector& other) { *this = *this + other; }

  // NaN in this vector stays NaN.
  FloatVector at_least(const FloatVector& floor) const {
    return from_parts([&](int i) {
      Register part;
      choose_lanes(floor.parts[i], parts[i], floor.parts[i], parts[i], part);
      return part;
    });
  }

  // This vector where `gate` is above zero, and zero elsewhere.
  FloatVector where_positive(const FloatVector& gate) const {
    return from_parts([&](int i) {
      Register part;
      choose_lanes(gate.parts[i], Register{}, parts[i], Register{}, part);
      return part;
    });
  }

  float sum() const {
    const auto* const quarters = reinterpret_cast<const FloatRegister<4>::Type*>(parts);
    auto sums = quarters[0];
    for (int i = 1; i < Width / 4; ++i) sums += quarters[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
  }
};

}  // namespace qubic
