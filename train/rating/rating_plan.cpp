#include "train/rating/rating_plan.h"

#include <algorithm>
#include <cmath>

#include "train/rating/run_agents.h"

namespace qubic {
namespace {

// A rating gets a share of the simulations that self-play has spent since the one before. Early
// stretches are short and get a larger share, and so does the last, which decides the trend.
double affordable_pairs(const TrainingConfig& config, std::span<const MetricsRow> rows,
                        int previous, int iteration) {
  constexpr double kShare = 0.04;
  constexpr double kMostBoost = 4;
  constexpr double kBoostOfLast = 1.6;
  double simulations = 0;
  double plies = 1;
  for (const MetricsRow& row : rows) {
    if (row.iteration <= previous || row.iteration > iteration) continue;
    simulations += static_cast<double>(row.shard.simulations);
    const double searched = static_cast<double>(row.shard.positions) /
                            static_cast<double>(std::max<std::int64_t>(row.shard.games, 1));
    // A game from a balanced opening has more searched moves than one of self-play.
    plies = std::max(plies, (searched + row.shard.mean_plies) / 2);
  }
  const int end = config.end_seen_from(iteration);
  const double boost = iteration == end
                           ? kBoostOfLast
                           : std::min(std::sqrt(static_cast<double>(end) / iteration), kMostBoost);
  return kShare * boost * simulations / (2 * plies * (rated_simulations(config) + 1));
}

}  // namespace

bool is_rated(const TrainingConfig& config, int iteration) {
  // Beyond a few, a model is rated only if it has had the games to learn something.
  constexpr int kFewestHalvings = 3;
  constexpr std::int64_t kFewestGames = 250;
  int halvings = 0;
  int rated = config.end_seen_from(iteration);
  for (; rated > iteration; rated /= 2) ++halvings;
  return rated == iteration &&
         (halvings <= kFewestHalvings || config.games_in(1, iteration) >= kFewestGames);
}

std::vector<PlannedMatch> plan_matches(const TrainingConfig& config,
                                       std::span<const MetricsRow> rows, std::span<const int> rated,
                                       int iteration, int most_pairs) {
  constexpr double kAboutHalf = 0.6;
  constexpr double kShareOfFirstMatch = 0.65;
  std::size_t half_way = rated.size() - 1;
  while (half_way > 0 && rated[half_way] > kAboutHalf * iteration) --half_way;

  const double pairs = affordable_pairs(config, rows, rated.back(), iteration);
  const auto share_of_pairs = [&](double share) {
    return static_cast<int>(std::min<double>(share * pairs, most_pairs));
  };
  // A chain of neighbours alone would overstate the total, so there is a second opponent.
  const int more_pairs = rated.size() > 1 ? share_of_pairs(1 - kShareOfFirstMatch) : 0;
  std::vector<PlannedMatch> plan{
      {rated[half_way], std::max(1, share_of_pairs(more_pairs > 0 ? kShareOfFirstMatch : 1))}};
  if (more_pairs > 0)
    plan.push_back({half_way + 1 < rated.size() ? rated.back() : rated[half_way - 1], more_pairs});
  return plan;
}

}  // namespace qubic
