#pragma once

#include "engine/evaluator/evaluator.h"
#include "engine/evaluator/portable_math.h"

namespace qubic {

// How a position stands for its mover, as the search averages it.
struct Estimate {
  Chances chances;

  // Half the log-odds of the expected result, bounded by 3. In an even position it equals the
  // value. Near the ends it stretches, so that the search still tells a 1% risk from a 5% one.
  float score = 0;

  static Estimate from(Chances chances) {
    constexpr float kSurest = 0.995F;
    return {chances, portable_atanh(kSurest * chances.value())};
  }

  // With a score in proportion to the value, and the same at the ends.
  static Estimate linear(Chances chances) { return {chances, of_a_win() * chances.value()}; }
  static float of_a_win() { return from(Chances::certain(Outcome::kWin)).score; }

  constexpr Estimate for_opponent() const { return {chances.for_opponent(), -score}; }

  // This estimate moved `share` of the way to the other.
  constexpr Estimate towards(Estimate other, float share) const {
    return {chances.towards(other.chances, share), score + share * (other.score - score)};
  }
};

}  // namespace qubic
