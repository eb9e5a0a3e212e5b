#pragma once

#include "eval/agents/model_source.h"
#include "eval/agents/registry.h"
#include "eval/agents/search_agent.h"
#include "support/core/threads.h"

namespace qubic {

// Every kind that needs nothing of an operating system. Without `run_threads`, a search has one.
AgentRegistry built_in_agents(const ModelSource& models, const ThreadRunner& run_threads = {});

// The `model` agent for a network that is in memory. If `in_batches` is given, its evaluators
// compute the network, and share their batches.
AgentFactory model_agent(const Game& game, Model model, std::int64_t simulations,
                         bool threats = true, const Techniques& techniques = {},
                         const EvaluatorFactory& in_batches = {});

// The same search, with any other evaluator, and the search's options from the spec. It has no name
// yet.
AgentFactory evaluator_agent(const Game& game, EvaluatorFactory make_evaluator,
                             std::int64_t simulations, Spec& spec);

}  // namespace qubic
