#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/evaluator/evaluator.h"
#include "engine/solver/solver.h"
#include "eval/agents/agent.h"
#include "support/core/threads.h"

namespace qubic {

// How a position stands for its mover.
struct Standing {
  Chances chances;
  std::optional<Outcome> proved;

  std::vector<Move> line;  // Best play from here.

  bool is_proved_not_lost = false;  // This can be known where the value is not.

  // The points to expect, from 0 to 1.
  float score() const { return (chances.value() + 1) / 2; }

  Standing for_opponent() const {
    return {chances.for_opponent(), proved ? std::optional(-*proved) : std::nullopt};
  }
};

// Proved, a mistake gives up a win for a draw, and a blunder loses a game that was not lost.
// Estimated, they cost at least 0.15 and 0.4 of a point.
enum class Verdict : std::uint8_t { kOk, kMistake, kBlunder };

std::string_view name_of(Verdict verdict);

struct ReviewedMove {
  Move move;
  Player mover;
  Verdict verdict = Verdict::kOk;
  bool proved = false;
  Standing before, after;  // Both for the mover.

  // For a mistake: the line that starts with the better move, and the one that follows the mistake.
  std::vector<Move> better, punishment;
};

// Where a game was lost: at the loser's last move from a position that was not lost.
struct Defeat {
  Player loser;
  std::optional<std::size_t> ply;  // Nothing if the loser was lost from the start.
  bool is_proved = false;
};

struct Review {
  History history;
  std::vector<ReviewedMove> moves;
  Standing at_start;             // For the side that moves first.
  std::optional<Defeat> defeat;  // If someone lost, or stands provably lost.

  Standing standing_after(std::size_t plies, Player side) const;

  // Whether more time could not change who lost, or where.
  bool is_settled() const;

  // Such as "O probably lost the game at turn 8, with the move 3." Empty without a defeat.
  std::string defeat_text() const;
};

struct ReviewOptions {
  std::int64_t nodes = 60'000;  // The solver's, for a first look at the whole game.
  double seconds = 25;  // The most that it then spends on proofs, chiefly of where it was lost.
  SolverOptions solver;
  std::uint64_t seed = 1;
  Monitor monitor;

  // Hears what is known so far, if that proof turns out to be long.
  std::function<void(const Review&)> on_early_result;

  // Ends that proof before its time. Once true, it must stay so.
  std::function<bool()> has_waited_enough;
};

// Throws InputError for an analyst that does not search.
Review review_game(const History& history, const AgentFactory& analyst,
                   const ReviewOptions& options);

}  // namespace qubic
