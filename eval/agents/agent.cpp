#include "eval/agents/agent.h"

#include <algorithm>

namespace qubic {

Budget Limits::budget(const History& history, Budget own) const {
  Budget budget = any() ? Budget{.nodes = nodes.value_or(Budget::kUnlimited), .seconds = seconds}
                        : std::move(own);
  budget.monitor = monitor;
  budget.bytes = bytes;
  if (clocks) {
    const double share = clocks->share_for_move(history);
    budget.seconds = std::min(share, seconds.value_or(share));
  }
  return budget;
}

Decision CanonicalAgent::choose(const History& history, const Limits& limits) {
  const Budget budget = limits.budget(history, own_budget_);
  if (builds_on_earlier_moves(budget)) return decide(history.position(), budget, limits.on_interim);
  const Canonical canonical = history.game().symmetries().canonical(history.position());
  const auto turned_back = [&](Decision decision) {
    decision.move = canonical.symmetry->undo(decision.move);
    return decision;
  };
  const auto show = [&](const Decision& interim) { limits.on_interim(turned_back(interim)); };
  return turned_back(decide(canonical.position, budget, limits.on_interim ? show : OnInterim()));
}

}  // namespace qubic
