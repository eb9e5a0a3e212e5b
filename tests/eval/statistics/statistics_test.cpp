#include <cmath>

#include "eval/statistics/ratings.h"
#include "eval/statistics/sprt.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

using Counts = std::vector<std::int64_t>;

void expect_elo(const Counts& counts, double elo, double error) {
  const EloEstimate estimate = estimate_elo(counts);
  EXPECT_NEAR(estimate.elo, elo, 0.006);
  EXPECT_NEAR((estimate.interval.high - estimate.interval.low) / 2, error, 0.006);
}

}  // namespace

TEST(Statistics, EloAndSuperiorityMatchTheReferenceFigures) {
  expect_elo({96, 111, 136}, 40.70, 30.43);
  expect_elo({34, 54, 63, 64, 75}, 55.58, 27.65);
  expect_elo({332, 433, 498, 333, 334}, -8.64, 10.33);
  EXPECT_NEAR(estimate_elo(Counts{96, 111, 136}).superiority, 0.9960, 0.00006);
  EXPECT_NEAR(estimate_elo(Counts{332, 433, 498, 333, 334}).superiority, 0.0505, 0.00006);
}

TEST(Statistics, TheLikelihoodRatioMatchesTheReferenceFigures) {
  EXPECT_NEAR((Sprt{0.5, 2.5}.llr(Counts{21184, 40708, 21404})), -1.57, 0.006);
  EXPECT_NEAR((Sprt{0.5, 2.5}.llr(Counts{223, 9863, 21279, 10037, 246})), -3.07, 0.006);
  EXPECT_NEAR((Sprt{0, 2}.llr(Counts{871, 26175, 55983, 26678, 821})), -4.98, 0.006);
  EXPECT_NEAR((Sprt{0, 50}.llr(Counts{0, 0, 50, 0, 0})), -7.703, 0.0006);
  EXPECT_NEAR((Sprt{0, 50}.llr(Counts{0, 0, 0, 0, 10})), 1.336, 0.0006);
  EXPECT_NEAR((Sprt{0, 50}.llr(Counts{0, 0, 45, 0, 5})), 3.043, 0.0006);
}

TEST(Statistics, OneSidedResultsGiveFiniteFiguresAndStopTheTest) {
  for (const std::int64_t pairs : {0, 1, 50, 1'000'000}) {
    for (const std::size_t points : {0, 2, 4}) {
      Counts counts(5);
      counts[points] = pairs;
      const auto [elo, interval, superiority] = estimate_elo(counts);
      EXPECT_TRUE(std::isfinite(elo + interval.low + interval.high + superiority));
      EXPECT_TRUE(interval.low <= elo && elo <= interval.high && interval.low < interval.high);
      if (pairs >= 50) {
        EXPECT_EQ((Sprt{0, 50}.accepted(counts)), points == 4 ? "H1" : "H0");
      }
    }
  }
}

TEST(Statistics, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  constexpr int kTrials = 4000;
  Rng rng(1);
  for (const auto& [as_first, as_second] :
       {std::pair(0.5, 0.5), std::pair(0.95, 0.3), std::pair(0.9, 0.08)}) {
    const double truth = (as_first + as_second) / 2;
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      PairCounts pairs{};
      for (int pair = 0; pair < 200; ++pair)
        ++pairs[(rng.chance(as_first) ? 2 : 0) + (rng.chance(as_second) ? 2 : 0)];
      const Interval interval = score_interval(pairs);
      covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
    }
    EXPECT_NEAR(covered, 0.95 * kTrials, 0.015 * kTrials);
  }
}

TEST(Ratings, AGauntletRecoversKnownRatingsAndTheFirstMove) {
  const std::vector<double> truth{150, 0, -200, 320};
  constexpr double kFirstMove = 250;
  Rng rng(1);
  std::vector<SeatedResult> results;
  for (std::size_t opponent = 1; opponent < truth.size(); ++opponent) {
    for (SeatedResult result : {SeatedResult{0, opponent}, SeatedResult{opponent, 0}}) {
      const double chance = score_from_elo(truth[result.first] - truth[result.second] + kFirstMove);
      for (int game = 0; game < 20'000; ++game)
        result.for_first.add(rng.chance(chance) ? Outcome::kWin : Outcome::kLoss);
      results.push_back(result);
    }
  }
  const Ratings ratings = fit_ratings(truth.size(), results, 1);
  for (std::size_t agent = 0; agent < truth.size(); ++agent) {
    EXPECT_NEAR(ratings.agents[agent].elo, truth[agent], 1.5 * ratings.agents[agent].margin);
    EXPECT_LT(ratings.agents[agent].margin, 10);
  }
  EXPECT_NEAR(ratings.first_move.elo, kFirstMove, 5);
}

TEST(Ratings, APerfectScoreStaysFinite) {
  const std::vector<SeatedResult> results{{0, 1, {.wins = 1000}}, {1, 0, {.losses = 1000}}};
  const Rating loser = fit_ratings(2, results, 0).agents[1];
  EXPECT_LT(loser.interval().high, -400);
  EXPECT_GT(loser.interval().low, -4000);
}

}  // namespace qubic::test
