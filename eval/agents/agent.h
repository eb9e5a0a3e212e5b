#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/rules/history.h"
#include "support/core/budget.h"

namespace qubic {

// Seconds left, and gained with each move, for each seat.
struct Clocks {
  static constexpr double kGraceSeconds = 0.1;  // For the operating system's delays.

  std::array<double, 2> left{};
  std::array<double, 2> increment{};
};

// What a referee allows for one move. With no limit set, the agent keeps to its own.
struct Limits {
  std::optional<std::int64_t> nodes;
  std::optional<double> seconds;
  std::optional<Clocks> clocks;
  std::stop_token stop;

  bool any() const { return nodes || seconds || clocks; }
  Budget budget(const History& history, Budget own) const;
};

struct Decision {
  Move move;
  std::int64_t simulations = 0;
};

// An agent has lost the game by breaking its terms. The text says how: "lost on time".
class Forfeit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A player. Unless a clock limits it, its move depends only on the position and its seed.
// One instance serves one thread.
class Agent {
 public:
  virtual ~Agent() = default;

  virtual void new_game(std::uint64_t seed) { seed_ = seed; }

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
  const Budget& own_budget() const { return own_budget_; }

 private:
  virtual Decision decide(const Position& position, const Budget& budget) = 0;

  // Such a decision keeps the game's orientation instead, in which the earlier work still fits.
  virtual bool builds_on_earlier_moves(const Budget& /*budget*/) const { return false; }

  Budget own_budget_;
};

// What may be assumed about how an agent plays.
struct AgentTraits {
  bool plays_symmetric_positions_alike = false;
  bool finishes_forced_wins = false;
  bool repeatable = true;
  bool has_own_limit = false;  // Its spec names a limit, which a tournament's does not replace.
};

// A checked agent spec, with its files loaded. Makes one Agent for each thread.
struct AgentFactory {
  std::string name;
  std::string spec;
  AgentTraits traits;
  std::uint64_t model_hash = 0;
  std::function<std::unique_ptr<Agent>()> create;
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
