#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "eval/agents/agent.h"

namespace qubic {

// What a Gomocup manager has said in its INFO commands, and what that allows for a move.
class GomocupLimits {
 public:
  // Takes "KEY VALUE". INFO may not be answered, so whatever is wrong waits for the next function.
  void read_info(std::string_view info);

  // Throws InputError while the rule is not freestyle, or the last value of a key was no number.
  void require_playable() const;

  // Not every manager sends `time_left`, so the match's clock is also kept here.
  void start_game() { time_left_.reset(); }
  void charge(double seconds);

  // `own` is the limit that the agent's spec names. The tighter one holds.
  Limits for_move(const History& history, const std::optional<Budget>& own) const;

 private:
  std::optional<double> seconds_left() const;

  std::int64_t rule_ = 0;
  std::int64_t max_memory_ = 0;                                     // In bytes. 0 is no limit.
  std::optional<double> timeout_turn_, timeout_match_, time_left_;  // In seconds.
  std::map<std::string, std::string> mistakes_;                     // By key.
};

}  // namespace qubic
