#pragma once

#include "engine/evaluator/evaluator.h"

namespace qubic {

// No opinion on moves, and the outcome of one random playout as the value.
class RolloutEvaluator final : public Evaluator {
 public:
  explicit RolloutEvaluator(const Game& game) : game_(game) {}

  Evaluation evaluate(const Position& position) override {
    Position end = position;
    std::optional<Outcome> outcome;
    while (!outcome) {
      end = game_.play(end, random_move(game_.legal_moves(end), rng_));
      outcome = game_.outcome(end);
    }
    return {.chances = Chances::certain(end.mover() == position.mover() ? *outcome : -*outcome)};
  }

  void reseed(std::uint64_t seed) override { rng_ = Rng(seed); }

 private:
  const Game& game_;
  Rng rng_{0};
};

}  // namespace qubic
