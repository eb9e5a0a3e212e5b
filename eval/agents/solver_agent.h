#pragma once

#include "eval/agents/threat_agent.h"

namespace qubic {

// A proved best move where it finds one within its budget, else as ThreatAgent.
class SolverAgent final : public CanonicalAgent {
 public:
  SolverAgent(const Game& game, Budget own_budget)
      : CanonicalAgent(std::move(own_budget)), game_(game), threats_(game) {}

 private:
  Decision decide(const Position& position, const Budget& budget,
                  const OnInterim& on_interim) override;

  const Game& game_;
  ThreatSearch threats_;
};

}  // namespace qubic
