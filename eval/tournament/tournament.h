#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "eval/agents/agent.h"
#include "eval/openings/openings.h"
#include "eval/tournament/standings.h"

namespace qubic {

struct Tournament {
  std::vector<AgentFactory> agents;
  Openings openings;
  std::int64_t games_per_pairing = 0;
  bool gauntlet = false;
  std::uint64_t seed = 0;
  Limits limits;  // For the agents that have none of their own.
  std::optional<Sprt> sprt;
  std::size_t anchor = 0;

  // Agents of the same name are numbered.
  std::vector<std::string> names() const;
  std::vector<std::string> specs() const;

  Standings empty_standings() const {
    return {names(), specs(), Schedule(agents.size(), gauntlet, games_per_pairing), sprt, anchor};
  }
};

// Told of each game as it ends, one at a time, before it joins the standings.
using OnGame = std::function<void(std::int64_t number, const GameRecord& game)>;

// Plays the games that the standings lack. Unless time limits it, each game depends only on the
// tournament and its number, never on the threads. After a stop the standings hold the games that
// had ended, and are not finished.
void continue_tournament(const Tournament& tournament, Standings& standings, int threads,
                         const OnGame& on_game, const Monitor& monitor = {});

Standings play_tournament(const Tournament& tournament, int threads, const Monitor& monitor = {});

}  // namespace qubic
