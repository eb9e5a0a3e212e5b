#include "eval/agents/agent.h"

#include <algorithm>

namespace qubic {

Budget Limits::budget(const History& history, Budget own) const {
  Budget budget = any() ? Budget{.nodes = nodes.value_or(Budget::kUnlimited), .seconds = seconds}
                        : std::move(own);
  budget.stop = stop;
  if (clocks) {
    // Most games end long before the board is full.
    constexpr int kMostMovesToPlanFor = 15;
    const int seat = index_of(history.position().mover());
    const int empty_cells = history.game().board().cell_count() - history.position().ply();
    const double share = clocks->left[seat] / std::min(kMostMovesToPlanFor, empty_cells / 2 + 1) +
                         0.75 * clocks->increment[seat];
    budget.seconds = std::min({share, clocks->left[seat] / 2, seconds.value_or(share)});
  }
  return budget;
}

Decision CanonicalAgent::choose(const History& history, const Limits& limits) {
  const Budget budget = limits.budget(history, own_budget_);
  if (builds_on_earlier_moves(budget)) return decide(history.position(), budget);
  const Canonical canonical = history.game().symmetries().canonical(history.position());
  Decision decision = decide(canonical.position, budget);
  decision.move = canonical.symmetry->undo(decision.move);
  return decision;
}

}  // namespace qubic
