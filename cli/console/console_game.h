#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "cli/console/game_view.h"
#include "cli/console/prompt.h"
#include "eval/agents/agent.h"
#include "play/remarks.h"

namespace qubic {

struct ConsoleOptions {
  Style style;
  bool quiet = false;
  double watch_delay = 1;
};

// One game at the console, from its record so far to the offer of another.
class ConsoleGame {
 public:
  // A human's seat has no agent. `file` is where the game was loaded from, if anywhere.
  ConsoleGame(const Game& game, GameRecord record, const std::array<Agent*, 2>& agents,
              const ConsoleOptions& options, Prompt& prompt, std::uint64_t seed,
              std::optional<Path> file);

  // Returns whether they want another game.
  bool run();

 private:
  enum class Next : std::uint8_t { kAskAgain, kShowBoard };

  bool play_to_the_end();
  void agent_turn(Agent& agent);
  bool human_turn();
  Next obey(const std::string& line, double seconds);
  void undo();
  bool try_save(const std::string& line);
  void rank() const;
  bool offer_another();
  void print_help() const;

  const Game& game_;
  GameRecord record_;
  std::array<Agent*, 2> agents_;
  ConsoleOptions options_;
  Prompt& prompt_;
  Remarks remarks_;
  GameView view_;
  std::optional<Path> file_;
  std::string news_;  // What the agents have said and done since the board was last shown.
  std::optional<std::string> why_unranked_;
};

}  // namespace qubic
