#include "play/levels.h"

#include <array>

namespace qubic {

std::vector<std::string> level_names() { return {"easy", "medium", "hard", "expert"}; }

Level default_level(const Rules& rules) {
  return rules == Rules::parse("tic-tac-pro") ? Level::kEasy : Level::kExpert;
}

std::string spec_for(Level level, const AgentRegistry& agents, const Rules& rules) {
  constexpr std::array kBelowExpert{"heuristic", "rollout:sims=400", "threat"};
  return level == Level::kExpert ? agents.default_spec(rules)
                                 : kBelowExpert[static_cast<std::size_t>(level)];
}

}  // namespace qubic
