#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "eval/agents/agent.h"
#include "eval/outside_engines/engine_connection.h"
#include "eval/outside_engines/engine_options.h"
#include "support/core/spec.h"

namespace qubic {

// An outside engine, spoken to in UGI. One that cannot start throws InputError. Whatever else it
// does wrong throws Forfeit and ends its process; the next game starts a new one.
class UgiAgent final : public Agent {
 public:
  struct Setup {
    std::string name;
    CommandLine command;
    std::vector<std::pair<std::string, std::string>> options;
    std::optional<Budget> own_limit;
    double timeout_seconds = 10;  // For any answer that no clock bounds.
    std::shared_ptr<ProtocolLog> log;
  };

  // The registry's loader. `log` may be null.
  static AgentFactory load(const std::shared_ptr<ProtocolLog>& log, const Game& game, Spec& spec);

  UgiAgent(const Game& game, Setup setup) : game_(game), setup_(std::move(setup)) {}

  void new_game(std::uint64_t seed) override;
  void prepare(const History& history, const Limits& limits) override;
  Decision choose(const History& history, const Limits& limits) override;

 private:
  void start(const Monitor& monitor);
  void announce_game(const Monitor& monitor);
  void offer_option(std::string_view name, std::string_view value);
  void wait_until_ready(const Monitor& monitor);
  Limits in_force(Limits limits) const;
  double longest_search(const Limits& limits, Player mover) const;

  const Game& game_;
  Setup setup_;
  std::optional<EngineConnection> engine_;
  EngineOptions options_;
  LimitSource limit_source_ = LimitSource::kGo;
  bool knows_of_game_ = false;
};

}  // namespace qubic
