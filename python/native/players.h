#pragma once

#include <list>
#include <mutex>

#include "eval/agents/registry.h"
#include "python/native/bindings.h"
#include "support/system/files.h"
#include "train/batched_play/batched_play.h"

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

// Python's own agents, for one call.
class Players {
 public:
  explicit Players(Call& call) : call_(call) {}
  Players(const Players&) = delete;
  Players& operator=(const Players&) = delete;

  // Text stays as it is. A qubic._agents.Entrant, which must outlive this, gets a spec.
  std::string enlist(py::handle agent);

  // The registry can then load those specs, without the GIL.
  void add_to(AgentRegistry& registry);

 private:
  struct Entrant {
    py::handle function;
    std::optional<std::int64_t> simulations;  // If the function is a search's evaluator.
    bool threats;
    bool repeatable;
  };

  AgentFactory load(const Game& game, const Entrant& entrant);

  Call& call_;
  std::vector<Entrant> entrants_;
  std::list<PythonEvaluator> evaluators_;
};

}  // namespace qubic
