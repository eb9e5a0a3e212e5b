#include "eval/agents/clocks.h"

#include <fmt/format.h>
#include <algorithm>

#include "eval/agents/forfeit.h"

namespace qubic {

double Clocks::share_for_move(const History& history) const {
  constexpr int kMostMovesToPlanFor = 15;  // Most games end long before the board is full.
  constexpr double kShareOfIncrement = 0.75;
  const int seat = index_of(history.position().mover());
  const int empty_cells = history.game().board().cell_count() - history.position().ply();
  const int moves_left = std::min(kMostMovesToPlanFor, empty_cells / 2 + 1);
  return std::min(left[seat] / moves_left + kShareOfIncrement * increment[seat], left[seat] / 2);
}

void Clocks::charge(Player mover, double seconds, double margin) {
  const int seat = index_of(mover);
  if (seconds > left[seat] + margin)
    throw Forfeit("lost on time",
                  fmt::format("took {:.3f} s with {:.3f} s left", seconds, left[seat]));
  left[seat] = std::max(left[seat] - seconds, 0.0) + increment[seat];
  if (period_moves > 0 && ++moves_made[seat] % period_moves == 0) left[seat] += period_seconds;
}

}  // namespace qubic
