#pragma once

#include "cli/command.h"

namespace qubic {

Command analyze_command();
Command audit_command();
Command book_command();
Command completion_command();
Command grade_command();
Command inspect_command();
Command leaderboard_command();
Command perft_command();
Command play_command();
Command positions_command();
Command puzzle_command();
Command replay_command();
Command report_command();
Command review_command();
Command solve_command();
Command tournament_command();
Command ugi_command();
Command verify_command();
Command web_command();

// Without their `run`, which each of the two programs makes from `lead_training` or `lead_sweep`.
Command sweep_command();
Command train_command();

// In the order of --help.
std::vector<Command> all_commands();

}  // namespace qubic
