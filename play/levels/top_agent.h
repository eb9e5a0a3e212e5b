#pragma once

#include <memory>

#include "eval/agents/agent.h"
#include "mcts/search/search.h"
#include "play/levels/trap_setter.h"

namespace qubic {

// Plays to win against people. It follows its search where that is winning, varies among moves that
// are as good in an open game, and sets traps where it stands lost or has proved only a draw.
class TopAgent final : public CanonicalAgent {
 public:
  static constexpr int kSimulations = 1200;

  TopAgent(const Game& game, std::unique_ptr<Evaluator> network);

 private:
  Decision decide(const Position& position, const Budget& budget,
                  const OnInterim& on_interim) override;

  const Game& game_;
  std::unique_ptr<Evaluator> network_;
  Search search_;
  ThreatSearch threats_;
  TrapSetter traps_;
};

}  // namespace qubic
