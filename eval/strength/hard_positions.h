#pragma once

#include <vector>

#include "eval/positions/position_file.h"
#include "support/core/monitor.h"

namespace qubic {

struct PositionOrder {
  std::size_t count = 0;
  std::int64_t nodes = 2000;  // For each proof.
  std::uint64_t seed = 1;
  int threads = 1;
  Monitor monitor;
};

// Solved positions, distinct under symmetry, in which the mover has no forced sequence and `threat`
// misses the value. Games too small for that get positions in which some move misses it, and may
// get fewer than were ordered. The result does not depend on the threads.
std::vector<TestPosition> find_hard_positions(const Game& game, const PositionOrder& order);

}  // namespace qubic
