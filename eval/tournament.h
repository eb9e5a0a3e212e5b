#pragma once

#include <cstdint>
#include <vector>

#include "eval/agent.h"
#include "eval/openings.h"
#include "eval/standings.h"

namespace qubic {

struct Tournament {
  std::vector<AgentFactory> agents;
  Openings openings;
  std::int64_t games_per_pairing = 0;
  bool gauntlet = false;
  std::uint64_t seed = 0;

  // With no games yet. Agents of the same name are numbered.
  Standings empty_standings() const;
};

// Each game depends only on the tournament and its number, never on the threads.
Standings play_tournament(const Tournament& tournament, int threads);

}  // namespace qubic
