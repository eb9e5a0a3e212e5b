#pragma once

#include <optional>
#include <string>

#include "api/operation/request.h"
#include "cli/console/game_view.h"
#include "cli/console/prompt.h"
#include "play/session/remarks.h"
#include "play/session/session.h"
#include "play/user_files/save_file.h"
#include "support/system/files.h"

namespace qubic {

struct ConsoleOptions {
  Style style;
  bool quiet = false;
  double watch_delay = 1;
};

// One game at the console, from its record so far to the offer of another.
class ConsoleGame {
 public:
  // `file` is where the game was loaded from, if anywhere.
  ConsoleGame(Session& session, const Context& context, ConsoleOptions& options, Prompt& prompt,
              std::uint64_t seed, const std::optional<Path>& file);

  // Returns whether they want another game.
  bool run();

 private:
  enum class Next : std::uint8_t { kAskAgain, kShowBoard };
  enum class Afterwards : std::uint8_t { kLeave, kPlayAnother, kPlayOn };

  GameView view() const { return {record_, options_.style}; }
  bool play_to_the_end();
  void agent_turn();
  bool human_turn();
  Next obey(const std::string& line, double seconds);

  bool obey_at_any_time(const std::string& line);
  bool try_save(const std::string& line);
  void undo();
  void rank() const;
  Afterwards ask_what_next();
  bool review();
  void print_help() const;

  Session& session_;
  const GameRecord& record_;
  const Game& game_;
  const Context& context_;
  ConsoleOptions& options_;  // Which the person may change, for later games too.
  Prompt& prompt_;
  Remarks remarks_;
  SaveFile file_;
  std::string news_;  // What the agents have said and done since the board was last shown.
};

}  // namespace qubic
