#pragma once

#include <map>

#include "eval/agents/threat_agent.h"

namespace qubic {

// A move for each of some canonical positions.
using Book = std::map<Position, Move>;

// Plays the book's move, and else as ThreatAgent. It has no name or spec yet.
AgentFactory book_agent(const Game& game, Book book);

}  // namespace qubic
