#pragma once

#include <vector>

#include "engine/certificate/certificate.h"
#include "eval/agents/agent.h"

namespace qubic {

// "From `start`, in `seat`, the agent gets at least `goal` whatever the replies."
struct AuditClaim {
  Position start;
  Player seat = Player::kFirst;
  Outcome goal = Outcome::kWin;
  std::uint64_t seed = 1;
};

struct AuditResult {
  bool proved = false;
  std::int64_t positions = 0;    // In which the agent was asked for a move.
  std::vector<History> escapes;  // Whole games that miss the goal, shortest first.
  double seconds = 0;
};

// Plays the agent against every reply, a ply at a time, until a ply has an escape or the budget of
// positions is spent. Throws InputError for an agent whose moves cannot be repeated.
AuditResult audit(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
                  const Budget& budget, int threads);

// The agent's strategy, for a win that an audit has proved.
Certificate certify_agent(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
                          const Monitor& monitor = {});

}  // namespace qubic
