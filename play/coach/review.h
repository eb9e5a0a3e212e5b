#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/tactics/evaluator.h"
#include "eval/agents/agent.h"

namespace qubic {

// How a position stands for its mover.
struct Standing {
  Chances chances;
  std::optional<Outcome> proved;

  // Best play from here. Its first move is proved to keep a proved value.
  std::vector<Move> line;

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

struct Review {
  History history;
  std::vector<ReviewedMove> moves;
  Standing at_start;  // For the side that moves first.

  Standing standing_after(std::size_t plies, Player side) const;

  // The loser's last mistake, if someone lost or stands provably lost.
  std::optional<std::size_t> losing_ply() const;
};

struct ReviewOptions {
  std::int64_t nodes = 60'000;  // The solver's, for the whole game.
  std::uint64_t seed = 1;
  Monitor monitor;
};

// Throws InputError for an analyst that does not search.
Review review_game(const History& history, const AgentFactory& analyst,
                   const ReviewOptions& options);

}  // namespace qubic
