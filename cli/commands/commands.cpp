#include "cli/commands/commands.h"

namespace qubic {

std::vector<Command> all_commands() {
  return {train_command(),     sweep_command(),  inspect_command(),     tournament_command(),
          report_command(),    play_command(),   review_command(),      puzzle_command(),
          web_command(),       replay_command(), leaderboard_command(), analyze_command(),
          solve_command(),     verify_command(), book_command(),        positions_command(),
          grade_command(),     audit_command(),  ugi_command(),         perft_command(),
          completion_command()};
}

}  // namespace qubic
