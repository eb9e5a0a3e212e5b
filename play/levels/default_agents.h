#pragma once

#include <fmt/format.h>
#include "eval/agents/registry.h"
#include "play/levels/levels.h"
#include "support/core/text.h"

namespace qubic {

// Who plays each part in a game when nobody is named. This is the one place that says who stands
// in where no model is shipped. The answers are agents' specs.
class DefaultAgents {
 public:
  DefaultAgents(const AgentRegistry& agents, const Rules& rules)
      : rules_(rules), has_model_(agents.ships_model_for(rules)) {}

  bool has_model() const { return has_model_; }

  std::string strongest() const { return has_model_ ? "model" : "solver"; }
  std::string analyst() const { return has_model_ ? "model" : "rollout:sims=20000"; }
  std::string guide() const { return has_model_ ? "model" : "none"; }  // Of the solver.

  // One that goes wrong often enough for its games to hold puzzles.
  std::string puzzle_player() const { return has_model_ ? "level:n=5" : "rollout:sims=30"; }

  std::string opponent() const {
    return level(rules_ == Rules::parse("tic-tac-pro") ? "easy" : "expert");
  }

  // For a level's number or name. Throws InputError.
  std::string level(std::string_view name) const {
    constexpr std::array kStandIns{"heuristic", "rollout:sims=400", "threat", "solver"};
    const int number = level_number(keyword(name));
    if (keyword(name) == "easy" || !has_model_) return kStandIns[(number - 1) / 2];
    return fmt::format("level:n={}", number);
  }

 private:
  Rules rules_;
  bool has_model_;
};

}  // namespace qubic
