#include "eval/agents/solver_agent.h"

#include "engine/solver/solver.h"

namespace qubic {

Decision SolverAgent::decide(const Position& position, const Budget& budget,
                             const OnInterim& on_interim) {
  constexpr double kSecondsBetweenInterims = 0.5;
  const Stopwatch watch;
  threats_.hurry_after(budget.deadline(watch));
  Decision decision{choose_by_threats(game_, threats_, position, seed_for(position))};
  if (game_.sensible_moves(position).size() == 1) return decision;
  if (threats_.find_win(position)) return {decision.move, 0, Assessment{1, true}};

  Stopwatch since_interim;
  const auto on_progress = [&](std::int64_t nodes) {
    decision.simulations += nodes;
    if (!on_interim || since_interim.seconds() < kSecondsBetweenInterims) return;
    on_interim(decision);
    since_interim = {};
  };
  Solver solver(game_, {.table_bytes = budget.bytes, .on_progress = on_progress});
  const Solution solution =
      solver.solve(position, budget.part(Budget::kUnlimited, 0, watch), position.mover());
  decision.move = solution.move.value_or(decision.move);
  if (solution.value) decision.assessment = {static_cast<float>(*solution.value), true};
  return decision;
}

}  // namespace qubic
