#pragma once

#include <functional>
#include <optional>
#include <string>

#include "eval/agents/registry.h"
#include "eval/agents/search_agent.h"
#include "mcts/network/model.h"
#include "support/core/threads.h"

namespace qubic {

// Where the `model` agent gets its networks: from files here, and from memory where there are none.
struct ModelSource {
  std::function<bool(const Rules&)> ships;

  // The one that `file` names, whatever its game, or else the shipped one. Throws InputError.
  std::function<Model(const Rules&, const std::optional<std::string>& file)> load;

  // As `load`, but always a model of this game. One of another game is refused without `transfer`.
  Model get(const Rules& rules, const std::optional<std::string>& file,
            bool transfer = false) const;
};

// Every kind that needs nothing of an operating system. Without `run_threads`, a search has one.
AgentRegistry built_in_agents(const ModelSource& models, const ThreadRunner& run_threads = {});

// The `model` agent for a network that is in memory.
AgentFactory model_agent(const Game& game, Model model, std::int64_t simulations,
                         bool threats = true, const Techniques& techniques = {});

// The same search, with any other evaluator. It has no name or spec yet.
AgentFactory evaluator_agent(const Game& game, EvaluatorFactory make_evaluator,
                             std::int64_t simulations, bool threats);

}  // namespace qubic
