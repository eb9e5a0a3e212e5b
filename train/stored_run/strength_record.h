#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eval/statistics/statistics.h"
#include "support/documents/json.h"
#include "support/system/files.h"

namespace qubic {

// docs/formats.md explains each field.

// A run's model against an earlier one.
struct RatingMatch {
  int iteration = 0;
  int opponent = 0;
  OutcomeCounts games;
  PairCounts pairs{};
  double seconds = 0;
};

struct ClosingMatch {
  std::string opponent;
  OutcomeCounts as_first;
  OutcomeCounts as_second;
  PairCounts pairs{};
  Interval interval;
  std::int64_t forfeits = 0;  // By either side.
};

// What was found out about the model with which a sitting ended.
struct Conclusion {
  int iteration = 0;
  std::string agent;
  std::vector<ClosingMatch> matches;
  std::optional<Outcome> perfect_play;  // The game's value, if the rated agent is proved to get it.
};

// The games and proofs that show how strong a run got: its strength.json.
struct StrengthRecord {
  static constexpr FileFormat kFormat{"qubic-strength", 1};

  std::string rated_agent;
  std::string openings;
  std::vector<RatingMatch> matches;  // By iteration. Each opponent is 0 or was rated before.
  std::optional<Conclusion> conclusion;

  // Leaves out whatever is beyond that iteration. Throws InputError.
  static StrengthRecord read(const Path& file, int last_iteration);
  Json to_json() const;

  std::vector<int> rated_iterations() const;  // In order, beginning with 0.
  double rating_seconds() const;
};

}  // namespace qubic
