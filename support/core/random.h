#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace qubic {

// SplitMix64's finaliser: every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

inline constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

// An independent seed for each list of labels, such as (purpose, iteration, game number).
template <typename... Labels>
constexpr std::uint64_t derive_seed(std::uint64_t seed, Labels... labels) {
  ((seed = scramble(scramble(seed + kGoldenRatio) + static_cast<std::uint64_t>(labels))), ...);
  return seed;
}

// SplitMix64 with its own distributions: those of <random> differ between standard libraries.
class Rng {
 public:
  explicit Rng(std::uint64_t seed) : state_(seed) {}

  // The seed of a generator that goes on as this one would.
  std::uint64_t state() const { return state_; }

  std::uint64_t next() { return scramble(state_ += kGoldenRatio); }

  // Uniform in [0, bound).
  template <typename Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>(next() % static_cast<std::uint64_t>(bound));
  }

  // Uniform in (0, 1).
  double uniform() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

  bool chance(double probability) { return uniform() < probability; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  std::uint64_t state_;
};

}  // namespace qubic
