#pragma once

#include "engine/tactics/threat_search.h"
#include "eval/agents/agent.h"

namespace qubic {

// The shortest win by threats. Failing that, the best move by line counts among those that leave
// the opponent no such win, keeping its own threats for later if it can. Failing that, the longest
// defence.
Move choose_by_threats(const Game& game, ThreatSearch& threats, const Position& position,
                       std::uint64_t seed);

class ThreatAgent final : public CanonicalAgent {
 public:
  explicit ThreatAgent(const Game& game) : game_(game), threats_(game) {}

 private:
  Decision decide(const Position& position, const Budget& budget,
                  const OnInterim& /*on_interim*/) override {
    threats_.hurry_after(budget.deadline());
    return {choose_by_threats(game_, threats_, position, seed_for(position))};
  }

  const Game& game_;
  ThreatSearch threats_;
};

}  // namespace qubic
