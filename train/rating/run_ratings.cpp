#include "train/rating/run_ratings.h"

#include <algorithm>
#include <numeric>

namespace qubic {

std::vector<RatedModel> ratings_of(const StrengthRecord& record) {
  const std::vector<int> rated = record.rated_iterations();
  const auto index_of_model = [&](int iteration) {
    return static_cast<std::size_t>(std::ranges::find(rated, iteration) - rated.begin());
  };
  std::vector<PairedResult> results;
  for (const RatingMatch& match : record.matches)
    results.push_back(
        {index_of_model(match.iteration), index_of_model(match.opponent), match.pairs});
  if (results.empty()) return {RatedModel()};
  std::vector<RatedModel> models;
  for (const Rating& rating : fit_paired_ratings(rated.size(), results))
    models.push_back({rated[models.size()], rating});
  return models;
}

const RatingMatch& latest_match(const StrengthRecord& record) {
  return *std::ranges::find(record.matches, record.matches.back().iteration,
                            &RatingMatch::iteration);
}

Trend trend_of(const PairCounts& latest_match) {
  // Stricter than an interval, since people read the trends of many runs.
  constexpr double kSure = 0.99;
  const EloEstimate gain = estimate_elo(latest_match);
  if (gain.superiority > kSure) return Trend::kImproving;
  if (gain.superiority < 1 - kSure && gain.interval.low <= -kLevelElo) return Trend::kDeclining;

  // A pair that is drawn, or won twice by the same side, would end so between unequal players too.
  constexpr std::int64_t kPairsToTell = 20;
  constexpr double kLeastTellingShare = 0.2;
  const std::int64_t pairs = std::reduce(latest_match.begin(), latest_match.end());
  const std::int64_t telling = pairs - latest_match[2];
  if (pairs >= kPairsToTell &&
      static_cast<double>(telling) < kLeastTellingShare * static_cast<double>(pairs))
    return Trend::kTooOneSided;
  return gain.interval.low > -kLevelElo && gain.interval.high < kLevelElo ? Trend::kLevel
                                                                          : Trend::kTooFewGames;
}

Json ratings_json(const StrengthRecord& record) {
  Json json{{"ratings", Json::array()}};
  for (const auto& [iteration, rating] : ratings_of(record)) {
    json["ratings"].push_back({{"iteration", iteration},
                               {"elo", rating.elo},
                               {"elo_interval", rating.interval().bounds()}});
  }
  const Trend trend =
      record.matches.empty() ? Trend::kTooFewGames : trend_of(latest_match(record).pairs);
  json["trend"] = trend == Trend::kImproving ? "improving"
                  : trend == Trend::kLevel   ? "level"
                                             : "unknown";
  json["rating_seconds"] = record.rating_seconds();
  if (!record.matches.empty())
    json.update({{"rated_agent", record.rated_agent}, {"rating_openings", record.openings}});
  return json;
}

Json game_summary(const Rules& also_game, const std::vector<MetricsRow>& rows,
                  const StrengthRecord& record) {
  const MetricsTotals totals = MetricsTotals::of(rows);
  Json summary{
      {"game", also_game.name()}, {"games", totals.games}, {"positions", totals.positions}};
  summary.update(ratings_json(record));
  return summary;
}

}  // namespace qubic
