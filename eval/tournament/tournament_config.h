#pragma once

#include "eval/agents/registry.h"
#include "eval/tournament/tournament.h"
#include "support/documents/settings.h"

namespace qubic {

// The tournament that the settings describe, with its agents loaded. docs/tournaments.md has the
// keys. Both throw InputError.
Rules tournament_rules(Settings& settings);
Tournament read_tournament(const Game& game, Settings& settings, const AgentRegistry& agents,
                           PlayedOpenings played = {});

}  // namespace qubic
