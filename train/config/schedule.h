#pragma once

#include <map>
#include <string>
#include <vector>

namespace qubic {

// Numbers that belong to iterations. A config writes them as ["7:180", "20:195"].
struct ByIteration {
  std::map<int, int> values;

  // Throws InputError.
  static ByIteration parse(const std::vector<std::string>& entries, int least, int most);
  std::vector<std::string> entries() const;
};

// What a run that is sized by time has chosen on its way, so that it repeats without a clock.
struct ScheduleConfig {
  double seconds = 0;  // The time that was last asked for.
  ByIteration games;   // From each of these iterations on, that many games an iteration.
  ByIteration ends;    // Up to each of these iterations, the run was to end at that one.

  bool is_empty() const { return seconds == 0 && games.values.empty() && ends.values.empty(); }
};

}  // namespace qubic
