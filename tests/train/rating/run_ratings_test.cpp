#include "train/rating/run_ratings.h"

#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// Each opening favours the first player by its own amount, as real ones do.
PairCounts simulated_pairs(double elo, int pairs, Rng& rng) {
  PairCounts counts{};
  for (int pair = 0; pair < pairs; ++pair) {
    const double bias = 200 * (rng.uniform() - 0.5);
    const bool wins_as_first = rng.chance(score_from_elo(elo + bias));
    const bool wins_as_second = rng.chance(score_from_elo(elo - bias));
    ++counts[(wins_as_first ? 2 : 0) + (wins_as_second ? 2 : 0)];
  }
  return counts;
}

}  // namespace

TEST(RunRatings, IntervalsHoldTheTrueRatingNineteenTimesInTwenty) {
  Rng rng(1);
  int held = 0;
  double margins = 0;
  for (int run = 0; run < 400; ++run) {
    const StrengthRecord record{.matches = {{4, 0, {}, simulated_pairs(200, 60, rng)},
                                            {8, 4, {}, simulated_pairs(100, 60, rng)},
                                            {8, 0, {}, simulated_pairs(300, 30, rng)}}};
    const Rating last = ratings_of(record).at(2).rating;
    held += std::abs(last.elo - 300) < last.margin ? 1 : 0;
    margins += last.margin / 400;
  }
  EXPECT_GE(held, 368);
  EXPECT_LT(margins, 100);
}

TEST(RunRatings, PerfectAndAllDrawnMatchesGiveFiniteRatingsWithAWidth) {
  for (const PairCounts& pairs : {PairCounts{0, 0, 0, 0, 50}, PairCounts{0, 0, 50, 0, 0}}) {
    const std::vector<RatedModel> ratings = ratings_of({.matches = {{1, 0, {}, pairs}}});
    EXPECT_EQ(ratings.at(0).rating.elo, 0);
    EXPECT_LT(ratings.at(1).rating.elo, 2000);
    EXPECT_GT(ratings.at(1).rating.margin, 10);
  }
}

TEST(Trend, IsOnlyWhatTheGamesShow) {
  EXPECT_EQ(trend_of({10, 5, 40, 10, 35}), Trend::kImproving);
  EXPECT_EQ(trend_of({35, 10, 40, 5, 10}), Trend::kDeclining);
  EXPECT_EQ(trend_of({200, 50, 500, 50, 200}), Trend::kLevel);
  EXPECT_EQ(trend_of({4, 1, 10, 1, 4}), Trend::kTooFewGames);
  EXPECT_EQ(trend_of({0, 0, 0, 0, 1}), Trend::kTooFewGames);
  EXPECT_EQ(trend_of({10, 0, 980, 0, 10}), Trend::kTooOneSided);
}

TEST(Trend, OfEqualModelsIsSeldomImproving) {
  Rng rng(2);
  int improving = 0;
  for (int run = 0; run < 2000; ++run)
    improving += trend_of(simulated_pairs(0, 1 + rng.below(200), rng)) == Trend::kImproving ? 1 : 0;
  EXPECT_LE(improving, 35);
}

TEST(StrengthRecord, VersionOneOpensWhole) {
  const Path file = source_file("tests/data/formats/strength-1.json");
  const StrengthRecord record = StrengthRecord::read(file, 20);
  EXPECT_THAT(record.rated_iterations(), ElementsAre(0, 2, 5, 10, 20));
  EXPECT_EQ(record.conclusion.value().perfect_play, Outcome::kDraw);
  EXPECT_EQ(record.to_json(), Json::parse(contents(file)));
}

TEST(StrengthRecord, LeavesOutWhatIsBeyondTheCheckpoint) {
  const StrengthRecord record =
      StrengthRecord::read(source_file("tests/data/formats/strength-1.json"), 9);
  EXPECT_THAT(record.rated_iterations(), ElementsAre(0, 2, 5));
  EXPECT_FALSE(record.conclusion);
}

TEST(StrengthRecord, RefusesAMatchThatCannotHaveBeenPlayed) {
  const Scratch scratch;
  const Json sound = Json::parse(contents(source_file("tests/data/formats/strength-1.json")));
  for (const Json& damage : {Json{{"opponent", 1}}, Json{{"pairs", {1, 2}}},
                             Json{{"games", {-1, 0, 0}}}, Json{{"iteration", "two"}}}) {
    Json stored = sound;
    stored["matches"][0].update(damage);
    const Path file = scratch.write("strength.json", stored.dump());
    EXPECT_THAT(refusal([&] { StrengthRecord::read(file, 20); }),
                HasSubstr("strength.json: damaged"));
  }
}

}  // namespace qubic::test
