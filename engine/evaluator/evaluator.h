#pragma once

#include <array>
#include <functional>
#include <memory>

#include "engine/rules/game.h"

namespace qubic {

// Chances of winning and drawing for the side to move; the rest is the chance of losing.
struct Chances {
  float win = 0;
  float draw = 0;

  static constexpr Chances certain(Outcome outcome) {
    return {outcome == Outcome::kWin ? 1.0F : 0.0F, outcome == Outcome::kDraw ? 1.0F : 0.0F};
  }

  // The softmax of those of a win, a draw and a loss.
  static Chances from_logits(std::array<float, 3> logits);

  constexpr float loss() const { return 1 - win - draw; }

  // From -1 for a certain loss to 1 for a certain win.
  constexpr float value() const { return win - loss(); }

  constexpr Chances for_opponent() const { return {loss(), draw}; }

  // These chances moved `share` of the way to the others.
  constexpr Chances towards(Chances other, float share) const {
    return {win + share * (other.win - win), draw + share * (other.draw - draw)};
  }

  constexpr bool operator==(const Chances&) const = default;
};

struct Evaluation {
  PerMove<float> logits;  // Meaningful for legal moves only.
  Chances chances;
};

// What guides the search and the solver. One instance serves one thread.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // The game must not be over.
  virtual Evaluation evaluate(const Position& position) = 0;

  // Fixes whatever is random in the evaluations that follow.
  virtual void reseed(std::uint64_t /*seed*/) {}
};

using EvaluatorFactory = std::function<std::unique_ptr<Evaluator>()>;

// The softmax of the logits over `moves`, and zero elsewhere.
PerMove<float> softmax(const PerMove<float>& logits, MoveSet moves, float temperature = 1);

}  // namespace qubic
