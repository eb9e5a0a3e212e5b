#pragma once

#include <list>

#include "eval/agents/registry.h"
#include "python/native/bindings.h"
#include "support/system/files.h"
#include "train/self_play/batched_play.h"

namespace qubic {

// A Python function from (planes, legal) to (logits, chances). Both must outlive this.
class PythonEvaluator final : public BatchEvaluator {
 public:
  PythonEvaluator(Call& call, const Game& game, py::handle function)
      : call_(call), game_(game), function_(function) {}

  void evaluate(std::span<const Position> positions, std::span<Evaluation> evaluations) override;

  // From any threads. Those that ask while the function is busy share its next batch.
  Evaluation evaluate_one(const Position& position);

 private:
  void ask_function(std::span<const Position> positions, std::span<Evaluation> evaluations) const;

  Call& call_;
  const Game& game_;
  py::handle function_;
  std::mutex mutex_;  // Over the waiting.
  std::vector<Position> waiting_;
  std::vector<Evaluation*> waiting_for_;
};

// The agents of one call: every kind that the commands have, and Python's own.
class Players {
 public:
  Players(Call& call, SharedGame game, const Path& shipped_models);
  Players(const Players&) = delete;
  Players& operator=(const Players&) = delete;

  // Takes a spec, or a qubic._agents.Entrant that outlives this. Returns a spec for the registry.
  std::string enlist(py::handle agent);

  bool has_pythons_own() const { return !enlisted_.empty(); }
  const AgentRegistry& registry() const { return registry_; }
  AgentFactory load(const std::string& spec) const { return registry_.load(*game_, spec); }

 private:
  Call& call_;
  SharedGame game_;
  AgentRegistry registry_;
  std::list<PythonEvaluator> evaluators_;
  std::vector<AgentFactory> enlisted_;
};

AgentRegistry agents_with_models(const Path& shipped_models);

}  // namespace qubic
