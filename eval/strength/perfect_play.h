#pragma once

#include <optional>

#include "eval/agents/agent.h"

namespace qubic {

// In a game small enough to try in a moment: the first player's outcome with best play, if the
// agent is proved to get that much from the empty board whatever the replies. It must win from the
// winner's seat, or in a drawn game never lose from either. Throws Stopped.
std::optional<Outcome> prove_perfect_play(const Game& game, const AgentFactory& agent, int threads,
                                          const Monitor& monitor = {});

}  // namespace qubic
