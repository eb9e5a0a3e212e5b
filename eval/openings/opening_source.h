#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/history.h"
#include "eval/openings/repeats.h"
#include "support/core/monitor.h"

namespace qubic {

// One kind of Openings, which explains these two functions.
class OpeningSource {
 public:
  virtual ~OpeningSource() = default;
  virtual History for_round(std::int64_t round, const Monitor& monitor) = 0;
  virtual bool is_used_up(std::int64_t rounds, const Repeats& match) = 0;
};

// After so many draws without a suitable opening, a game is taken to have no more.
inline constexpr int kOpeningAttempts = 1000;

// Enough to vary a game, and too few to decide it.
int usual_opening_plies(const Game& game);

// The moves from which a random opening draws. They complete no line. On an open board they lie
// near the marks and away from the edge, where people would play.
MoveSet opening_moves(const Game& game, const Position& position);

// Nothing if the game would have to end first.
std::optional<History> random_opening(const Game& game, int plies, Rng& rng);

}  // namespace qubic
