#pragma once

#include <algorithm>
#include <cmath>

#include "engine/rules/types.h"
#include "support/core/random.h"

namespace qubic {

// One of the moves, with chances in proportion to weight(move).
template <typename Weight>
Move sample_move(MoveSet moves, Rng& rng, Weight weight) {
  PerMove<double> running_total;
  double total = 0;
  for (const Move move : moves) running_total[move] = total += weight(move);
  const double point = total * rng.uniform();
  for (const Move move : moves) {
    if (running_total[move] > point) return move;
  }
  return moves[0];
}

// With chances in proportion to share^(1 / temperature), which must be above 0.
inline Move sample_at_temperature(MoveSet moves, const PerMove<float>& shares, double temperature,
                                  Rng& rng) {
  const float top = std::ranges::max(shares.values);
  return sample_move(moves, rng, [&](Move move) {
    return shares[move] > 0 ? std::pow(shares[move] / top, 1 / temperature) : 0;
  });
}

}  // namespace qubic
