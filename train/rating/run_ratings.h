#pragma once

#include <vector>

#include "eval/statistics/ratings.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/strength_record.h"

namespace qubic {

struct RatedModel {
  int iteration = 0;
  Rating rating;  // Above the starting model.
};

// From a fit of all the matches at once. The starting model comes first.
std::vector<RatedModel> ratings_of(const StrengthRecord& record);

// The last rated model's match against the one from about half-way. There must be a match.
const RatingMatch& latest_match(const StrengthRecord& record);

enum class Trend : std::uint8_t { kImproving, kLevel, kDeclining, kTooOneSided, kTooFewGames };

// Models count as level if they are shown to be within this many Elo of each other.
inline constexpr double kLevelElo = 25;

Trend trend_of(const PairCounts& latest_match);

// The fields that docs/json.md lists.
Json ratings_json(const StrengthRecord& record);
Json game_summary(const Rules& also_game, const std::vector<MetricsRow>& rows,
                  const StrengthRecord& record);

}  // namespace qubic
