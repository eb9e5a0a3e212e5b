#pragma once

#include <map>
#include <string>
#include <vector>

#include "train/drill/tutor.h"
#include "train/learner/checkpoint.h"

namespace qubic {

inline constexpr FileFormat kDrillFormat{"qubic-drill", 1};

// A drill between two rounds: all that it needs to go on as if it had not been stopped.
struct DrillState {
  Checkpoint student;
  std::map<Position, Tutor::Notes> notes;
  std::vector<std::int64_t> mistakes;  // That each finished round found.
  std::uint64_t random_state = 0;
  double seconds = 0;
};

std::string encode_drill_state(const Game& game, const DrillState& state);

// Throws InputError, which starts with the path.
DrillState load_drill_state(const Game& game, const Path& path);

}  // namespace qubic
