#pragma once

#include "engine/solver/solver.h"
#include "eval/agents/threat_agent.h"

namespace qubic {

// A proved best move where it finds one within its budget, else as ThreatAgent.
class SolverAgent final : public CanonicalAgent {
 public:
  SolverAgent(const Game& game, Budget own_budget)
      : CanonicalAgent(std::move(own_budget)), game_(game), threats_(game), solver_(game) {}

 private:
  Decision decide(const Position& position, const Budget& budget) override {
    const Move by_threats = choose_by_threats(game_, threats_, position, seed_for(position));
    if (game_.sensible_moves(position).size() == 1 || threats_.find_win(position))
      return {by_threats};
    solver_.forget();
    const std::int64_t before = solver_.nodes();
    const Solution solution = solver_.solve(position, budget, position.mover());
    return {solution.move.value_or(by_threats), solver_.nodes() - before};
  }

  const Game& game_;
  ThreatSearch threats_;
  Solver solver_;
};

}  // namespace qubic
