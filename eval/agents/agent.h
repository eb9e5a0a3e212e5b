#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <string>
#include <vector>

#include "engine/evaluator/evaluator.h"
#include "engine/rules/history.h"
#include "eval/agents/clocks.h"
#include "eval/agents/forfeit.h"
#include "support/core/budget.h"

namespace qubic {

// What an agent makes of its position.
struct Assessment {
  float value = 0;  // From -1 to 1.
  bool proved = false;
  int plies_to_end = 0;  // Of a proved win or loss, where that is known.
};

struct Decision {
  Move move;
  std::int64_t simulations = 0;
  std::optional<Assessment> assessment;
  std::optional<double>
      seconds;  // If the agent knows better than a stopwatch what time was its own.
};

// What a referee allows for one move. With no limit set, the agent keeps to its own.
struct Limits {
  std::optional<std::int64_t> nodes;
  std::optional<double> seconds;
  std::optional<Clocks> clocks;
  std::optional<double> margin;      // The seconds by which a move may be late.
  std::size_t bytes = kSearchBytes;  // For a search's tables.
  Monitor monitor;

  // If set, a long search shows it the best decision so far, now and then.
  std::function<void(const Decision&)> on_interim;

  bool any() const { return nodes || seconds || clocks; }
  Budget budget(const History& history, Budget own) const;

  // For an agent that keeps to a limit of its own.
  Limits waived() const { return {.margin = margin, .bytes = bytes, .monitor = monitor}; }
};

// A player. One instance serves one thread. Ask it through `ask_for_move`, which checks the answer.
class Agent {
 public:
  virtual ~Agent() = default;

  virtual void new_game(std::uint64_t seed) { seed_ = seed; }

  // Comes before each `choose`, and is not timed.
  virtual void prepare(const History& /*history*/, const Limits& /*limits*/) {}

  // The game must not be over.
  virtual Decision choose(const History& history, const Limits& limits) = 0;

 protected:
  std::uint64_t seed() const { return seed_; }
  std::uint64_t seed_for(const Position& position) const {
    return derive_seed(seed_, position.hash());
  }

 private:
  std::uint64_t seed_ = 0;
};

// Chooses in the canonical orientation, and so plays symmetric positions alike.
class CanonicalAgent : public Agent {
 public:
  explicit CanonicalAgent(Budget own_budget = {}) : own_budget_(std::move(own_budget)) {}

  Decision choose(const History& history, const Limits& limits) final;

 protected:
  using OnInterim = std::function<void(const Decision&)>;

  const Budget& own_budget() const { return own_budget_; }

 private:
  virtual Decision decide(const Position& position, const Budget& budget,
                          const OnInterim& on_interim) = 0;

  // Such a decision keeps the game's orientation instead, in which the earlier work still fits.
  virtual bool builds_on_earlier_moves(const Budget& /*budget*/) const { return false; }

  Budget own_budget_;
};

// What may be assumed about how an agent plays.
struct AgentTraits {
  bool plays_symmetric_positions_alike = false;
  bool finishes_forced_wins = false;
  bool repeatable = false;  // Its move depends only on the position and its seed.
  bool ignores_seed = false;
  bool shares_batches = false;  // It is the quicker, the more of its games are played at once.
  bool is_limited_by_time_alone = false;
  bool is_unrecorded = false;       // Nothing that could be stored tells whether it has changed.
  std::optional<Budget> own_limit;  // One that its spec names, and a tournament's does not replace.
};

// A checked agent spec, with its files loaded. Makes one Agent for each thread.
struct AgentFactory {
  std::string name;
  std::string spec;
  AgentTraits traits;
  std::uint64_t model_hash = 0;
  std::vector<std::string>
      engine_files;  // An outside engine's program, then the files that it is given.
  std::function<std::unique_ptr<Agent>()> create;
  EvaluatorFactory guide;  // Its network, if it has one that is quick enough to guide the solver.
};

// One agent for each thread, made when it is first needed.
class AgentPool {
 public:
  AgentPool(const AgentFactory& factory, int threads) : factory_(&factory), agents_(threads) {}

  Agent& for_thread(int thread) {
    if (!agents_[thread]) agents_[thread] = factory_->create();
    return *agents_[thread];
  }

 private:
  const AgentFactory* factory_;
  std::vector<std::unique_ptr<Agent>> agents_;
};

}  // namespace qubic
