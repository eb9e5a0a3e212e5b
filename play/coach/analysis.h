#pragma once

#include <optional>
#include <vector>

#include "engine/solver/solver.h"
#include "eval/agents/registry.h"
#include "eval/agents/search_agent.h"

namespace qubic {

// What the search, the threat search and the solver make of a position.
struct Findings {
  const Game& game;
  Position position;
  Analysis analysis;
  std::vector<Move> forced_sequence;
  std::optional<Move> proved_move;
};

struct AnalysisOptions {
  std::int64_t nodes =
      200'000;  // The solver's: half for the position, and half for its best moves.
  std::size_t best_moves = 8;
  std::optional<std::int64_t> simulations;  // Instead of the agent's own.
  bool values_every_move = false;           // Also those that the search left untried.
  SolverOptions solver;
  std::uint64_t seed = 1;
  Monitor monitor;
};

// Throws InputError for an agent that does not search.
std::unique_ptr<SearchAgent> create_analyst(const AgentFactory& agent, std::uint64_t seed);

// The game must not be over.
Findings analyze(const Game& game, const AgentFactory& agent, const Position& position,
                 const AnalysisOptions& options);

}  // namespace qubic
