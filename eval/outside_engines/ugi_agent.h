#pragma once

#include <string>
#include <vector>

#include "eval/outside_engines/engine_options.h"
#include "eval/outside_engines/outside_agent.h"

namespace qubic {

// An outside engine that speaks the Universal Game Interface.
class UgiAgent final : public OutsideAgent {
 public:
  using OptionValues = std::vector<std::pair<std::string, std::string>>;

  // The registry's loader. `log` may be null.
  static AgentFactory load(const std::shared_ptr<ProtocolLog>& log, const Game& game, Spec& spec);

  UgiAgent(const Game& game, Setup setup, OptionValues settings)
      : OutsideAgent(game, std::move(setup), "quit"), settings_(std::move(settings)) {}

 private:
  void greet(const Monitor& monitor) override;
  void announce_game(const Monitor& monitor) override;
  void get_ready(const History& history, const Limits& limits) override;
  Decision search(const History& history, const Limits& limits) override;

  void offer_option(std::string_view name, std::string_view value);
  void wait_until_ready(const Monitor& monitor);

  OptionValues settings_;  // The user's.
  EngineOptions options_;
  LimitSource limit_source_ = LimitSource::kGo;
};

}  // namespace qubic
