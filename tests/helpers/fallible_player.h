#pragma once

#include "engine/tactics/threat_search.h"
#include "eval/agents/agent.h"

namespace qubic::test {

// A stand-in for a person, which shares nothing with the levels. It always sees a line to complete
// or to block, and any win of up to `foresight` threats for either side. Otherwise it takes the
// cell with the most promising lines, give or take some `noise`.
class FalliblePlayer final : public Agent {
 public:
  FalliblePlayer(const Game& game, int foresight, double noise = 1.5)
      : game_(game), foresight_(foresight), noise_(noise), threats_(game) {}

  Decision choose(const History& history, const Limits& limits) override;

 private:
  const Game& game_;
  int foresight_;
  double noise_;
  ThreatSearch threats_;
};

}  // namespace qubic::test
