#include <unistd.h>

#include "cli/commands.h"
#include "engine/notation.h"
#include "eval/agents.h"
#include "support/error.h"
#include "support/line_reader.h"

namespace qubic {
namespace {

ExitStatus run_play(const Arguments& arguments) {
  const Game game(arguments.rules());
  const auto agent =
      load_agent(game, arguments.text("agent").value_or(default_agent_spec(game.rules()))).create();
  agent->new_game(arguments.seed().value_or(1));
  const char human = "xo"[arguments.choice("as", {"x", "o"}).value_or(0)];
  History history(game, arguments.unfinished_position(game));
  LineReader input(STDIN_FILENO);
  while (!history.is_over()) {
    if (letter_of(game, history.position().mover()) != human) {
      history.play(agent->choose(history, {}).move);
      fmt::print("The agent plays {}\n", format_move(game, history.moves().back()));
      continue;
    }
    fmt::print("{}\nYour move: ", format_position(game, history.position()));
    std::fflush(stdout);
    const auto [status, line] = input.read();
    if (status == LineReader::Status::kEnd || line == "q") return ExitStatus::kDone;
    try {
      history.play(parse_move(game, history.position(), line));
    } catch (const InputError& error) {
      fmt::print("{}\n", error.what());
    }
  }
  const Player seat = letter_of(game, Player::kFirst) == human ? Player::kFirst : Player::kSecond;
  const auto outcome = history.outcome_for(seat);
  fmt::print("{}\n", outcome == Outcome::kWin    ? "You win."
                     : outcome == Outcome::kLoss ? "You lose."
                                                 : "Draw.");
  return ExitStatus::kDone;
}

}  // namespace

Command play_command() {
  return {"play",
          "Play in the console",
          {},
          {{"agent", "SPEC", "the opponent"},
           {"as", "x|o", "your marker"},
           kGameFlag,
           kPositionFlag,
           kSeedFlag},
          run_play};
}

}  // namespace qubic
