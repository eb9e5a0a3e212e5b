#pragma once

#include "eval/agents/agent.h"

namespace qubic {

class RandomAgent final : public Agent {
 public:
  Decision choose(const History& history, const Limits& limits) override;
};

// Wins, else blocks, else takes the centre, else moves at random.
class HeuristicAgent final : public Agent {
 public:
  explicit HeuristicAgent(const Game& game);

  Decision choose(const History& history, const Limits& limits) override;

 private:
  MoveSet candidates(const Position& position) const;

  const Game& game_;
  MoveSet centre_;
};

}  // namespace qubic
