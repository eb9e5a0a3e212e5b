#pragma once

#include <string>
#include <vector>

#include "eval/outside_engines/outside_agent.h"

namespace qubic {

// An outside engine that speaks Gomocup's protocol. Such an engine keeps a board of its own, so it
// is told only the last move for as long as that board follows the game.
class GomocupAgent final : public OutsideAgent {
 public:
  // The registry's loader. `log` may be null.
  static AgentFactory load(const std::shared_ptr<ProtocolLog>& log, const Game& game, Spec& spec);

  GomocupAgent(const Game& game, Setup setup) : OutsideAgent(game, std::move(setup), "END") {}

 private:
  void greet(const Monitor& monitor) override;
  void announce_game(const Monitor& monitor) override;
  void get_ready(const History& history, const Limits& limits) override;
  Decision search(const History& history, const Limits& limits) override;

  // Nothing for OK, and otherwise the line that refuses the command.
  std::optional<std::string> refusal_of(const std::string& command, const Monitor& monitor);
  void let_it_settle() const;
  void clear_board(const Monitor& monitor);
  void send_limits(const Limits& limits, Player mover);
  void ask_to_move(const History& history);
  bool lacks_only_last_move(const History& history) const;

  Position engines_board_;
  Stopwatch since_its_move_;
  std::vector<std::string> limits_sent_;  // Those that seldom change, in this game.
  std::optional<double> match_seconds_;   // Its clock at this game's first move.
};

}  // namespace qubic
