#pragma once

#include <memory>
#include <optional>
#include <string>

#include "eval/agents/agent.h"
#include "eval/outside_engines/engine_connection.h"
#include "support/core/spec.h"

namespace qubic {

// An outside engine, whatever its protocol: its process, and how long it may take. One that cannot
// start throws InputError. Whatever else it does wrong throws Forfeit and ends its process; the
// next game starts a new one.
class OutsideAgent : public Agent {
 public:
  struct Setup {
    std::string name;
    CommandLine command;
    std::optional<Budget> own_limit;
    double timeout_seconds = 10;  // For any answer that no clock bounds.
    std::shared_ptr<ProtocolLog> log;

    // Reads the options that all protocols share, and refuses any that are left. `log` may be null.
    static Setup read(Spec& spec, std::optional<Budget> own_limit,
                      std::shared_ptr<ProtocolLog> log);

    AgentFactory factory(std::function<std::unique_ptr<Agent>()> create) const;
  };

  void new_game(std::uint64_t seed) final;
  void prepare(const History& history, const Limits& limits) final;
  Decision choose(const History& history, const Limits& limits) final;

 protected:
  static constexpr double kDefaultMovetime = 0.1;

  OutsideAgent(const Game& game, Setup setup, std::string command_to_quit)
      : game_(game), setup_(std::move(setup)), command_to_quit_(std::move(command_to_quit)) {}

  const Game& game() const { return game_; }
  EngineConnection& engine() { return *engine_; }

  // Ends any process, starts one and greets it.
  void start(const Monitor& monitor);

  void await_reply(const EngineConnection::Answer& answer, const Monitor& monitor);

  // Returns the seconds that the move took.
  double await_move(EngineConnection::Answer answer, const Limits& limits, Player mover);

  [[noreturn]] void forfeit_for_illegal_move(std::string_view move, std::string_view why);

 private:
  // A protocol's four steps. The limits are those in force for this engine.
  virtual void greet(const Monitor& monitor) = 0;
  virtual void announce_game(const Monitor& monitor) = 0;
  virtual void get_ready(const History& history, const Limits& limits) = 0;
  virtual Decision search(const History& history, const Limits& limits) = 0;

  Limits in_force(Limits limits) const;
  double longest_search(const Limits& limits, Player mover) const;

  const Game& game_;
  Setup setup_;
  std::string command_to_quit_;
  std::optional<EngineConnection> engine_;
  bool knows_of_game_ = false;
};

}  // namespace qubic
