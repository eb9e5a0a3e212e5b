#pragma once

#include <algorithm>
#include <cstdint>

namespace qubic {

// How many leaves, roughly, must still be solved to prove that the mover reaches its goal, and to
// disprove it. They are for the side to move, as the literature's phi and delta are, so one rule
// serves OR and AND nodes: a child's disproof number counts towards its parent's proof.
struct ProofNumbers {
  static constexpr std::uint32_t kInfinity = 1U << 30;

  std::uint32_t proof = 1;
  std::uint32_t disproof = 1;

  static constexpr ProofNumbers solved(bool mover_reaches_goal) {
    return mover_reaches_goal ? ProofNumbers{0, kInfinity} : ProofNumbers{kInfinity, 0};
  }
  constexpr bool is_proved() const { return proof == 0; }
  constexpr bool is_disproved() const { return disproof == 0; }
  constexpr bool is_solved() const { return is_proved() || is_disproved(); }

  // Only a solved position may reach infinity, so sums and products stop short of it.
  static constexpr std::uint32_t finite(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, kInfinity - 1));
  }
};

// Turns a child's disproof number into the proof number that the parent has by way of it.
struct EdgeCost {
  static constexpr std::uint64_t kUnit = 16;

  std::uint64_t sixteenths = kUnit;
  std::uint64_t surcharge = 0;

  std::uint32_t apply(std::uint32_t disproof) const {
    return ProofNumbers::finite(disproof * sixteenths / kUnit + surcharge);
  }

  // The least disproof number for which `apply` reaches `proof`.
  std::uint32_t invert(std::uint32_t proof) const {
    if (proof == ProofNumbers::kInfinity) return proof;
    return ProofNumbers::finite(((proof - surcharge) * kUnit + sixteenths - 1) / sixteenths);
  }
};

}  // namespace qubic
