#pragma once

#include <map>
#include <memory>
#include <vector>

#include "eval/agents/registry.h"
#include "eval/openings/opening_source.h"
#include "mcts/network/model.h"

namespace qubic {

// The opening moves of each round that a stored tournament has begun.
using PlayedOpenings = std::map<std::int64_t, std::vector<Move>>;

// On an open board most random openings are won for one side, by more than a short proof can show.
// There, a network's search says which are even. Without a network, only the proof is asked.
struct OpeningJudge {
  EvaluatorFactory network;
  std::int64_t simulations = 800;

  static OpeningJudge shipped(const Game& game, const AgentRegistry& agents);

  // A quicker one, for the many openings with which a run's models are compared. A model that has
  // no kernels leaves the judging to the shipped one of `agents`, which a custom model needs.
  static OpeningJudge quick(const Game& game, const Model& model,
                            const AgentRegistry* agents = nullptr);
};

// Random openings, distinct under symmetry, that are won for neither side. They are found as they
// are asked for, and repeat once the game has no more. Throws InputError if it has none.
std::shared_ptr<OpeningSource> balanced_openings(const Game& game, std::uint64_t seed,
                                                 PlayedOpenings played, const OpeningJudge& judge);

}  // namespace qubic
