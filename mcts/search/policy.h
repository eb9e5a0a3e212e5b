#pragma once

#include <algorithm>
#include <vector>

#include "engine/rules/types.h"

namespace qubic {

// Shares of moves, without the zeros: a replay window holds millions of these.
class Policy {
 public:
  struct Share {
    Move move;
    float share;

    bool operator==(const Share&) const = default;
  };

  Policy() = default;
  explicit Policy(Move only) : shares_{{only, 1}} {}
  explicit Policy(const PerMove<float>& by_move) {
    shares_.reserve(Move::kCount - std::ranges::count(by_move.values, 0.0F));
    for (int index = 0; index < Move::kCount; ++index) {
      if (by_move.values[index] != 0) shares_.push_back({Move(index), by_move.values[index]});
    }
  }

  const std::vector<Share>& shares() const { return shares_; }

  PerMove<float> by_move() const {
    PerMove<float> all;
    for (const auto [move, share] : shares_) all[move] = share;
    return all;
  }

  bool operator==(const Policy&) const = default;

 private:
  std::vector<Share> shares_;
};

}  // namespace qubic
