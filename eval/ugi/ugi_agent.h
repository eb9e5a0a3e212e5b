#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "eval/agents/agent.h"
#include "support/system/child_process.h"

namespace qubic {

// An outside engine, spoken to in UGI. Whatever it does wrong throws Forfeit and ends its process;
// the next game starts a new one.
class UgiAgent final : public Agent {
 public:
  struct Options {
    std::vector<std::string> command;
    std::optional<Budget> own_limit;
    double timeout_seconds = 10;  // For any answer that no clock bounds.
  };

  UgiAgent(const Game& game, Options options) : game_(game), options_(std::move(options)) {}

  void new_game(std::uint64_t seed) override;
  void prepare(const History& history, const Monitor& monitor) override;
  Decision choose(const History& history, const Limits& limits) override;

 private:
  using Words = std::vector<std::string_view>;

  void start();
  void send(const std::string& line);
  // Shows each line to `on_line`, up to and including the one that starts with `keyword`.
  void await(std::string_view keyword, double seconds,
             const std::function<void(const Words&)>& on_line = {});
  [[noreturn]] void forfeit(const std::string& reason);

  const Game& game_;
  Options options_;
  Monitor monitor_;  // Of the current move.
  bool knows_of_game_ = false;
  std::optional<ChildProcess> engine_;
  std::set<std::string> engine_options_;
};

}  // namespace qubic
