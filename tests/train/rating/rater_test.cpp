#include "train/rating/rater.h"

#include "support/formats/tensorboard.h"
#include "tests/helpers/trainings.h"
#include "train/rating/run_ratings.h"

namespace qubic::test {

class RatedRun : public ::testing::Test {
 protected:
  static Json ratings_after(const Path& directory, const Words& more = {},
                            const Monitor& monitor = {}) {
    const Words keys{"game=connect-four", "iterations=8", "self_play.games=30",
                     "evaluation.every=0"};
    return ratings_json(train(tiny_order(directory, keys + more), monitor).run.strength)["ratings"];
  }

  Scratch scratch;
  RunPaths run{scratch / "run"};
};

TEST_F(RatedRun, KeepsItsRatedModelsAndHasTheWeightsOfAnUnratedOne) {
  ratings_after(run.root);
  EXPECT_THAT(run.read_strength(8).rated_iterations(), ElementsAre(0, 1, 2, 4, 8));
  EXPECT_THAT(run.saved_iterations(), ElementsAre(0, 1, 2, 4, 8));
  EXPECT_EQ(ratings_after(scratch / "unrated", {"evaluation.ratings=false"}).size(), 1);
  EXPECT_EQ(load_model(scratch / "unrated"), load_model(run.root));
}

TEST_F(RatedRun, StoppedInARatingEndsWithTheSameRatingsAndLogsThem) {
  std::atomic<bool> stop = false;
  const auto stop_in_rating = [&](const Progress& progress) {
    if (progress.stage == "rating iteration 4") stop = true;
  };
  const Words logged{"storage.tensorboard=true"};
  EXPECT_THROW(ratings_after(run.root, logged,
                             Monitor({.should_stop = [&] { return stop.load(); },
                                      .on_progress = stop_in_rating})),
               Stopped);
  EXPECT_EQ(ratings_after(run.root, logged), ratings_after(scratch / "whole"));
  EXPECT_EQ(last_tensorboard_step(contents(files_in(run.root, ".qubic").back()), "Elo gained"), 8);
}

TEST_F(RatedRun, OfAnEarlierReleaseIsRatedFromItsSavedModelsWithoutAWrite) {
  std::filesystem::copy(source_file("tests/data/formats/run-1"), run.root,
                        std::filesystem::copy_options::recursive);
  const Json ratings = run_qubic({"inspect", run.root, "--json"}).json()["ratings"];
  ASSERT_EQ(ratings.size(), 2);
  EXPECT_EQ(ratings[1]["iteration"], 2);
  EXPECT_FALSE(std::filesystem::exists(run.strength()));
  EXPECT_EQ(run_qubic({"train", run.root, "--json"}).json()["ratings"], ratings);
}

TEST_F(RatedRun, GoesOnWithoutAModelThatIsGone) {
  ratings_after(run.root);
  std::filesystem::remove(run.saved_model(8));
  EXPECT_EQ(ratings_after(run.root, {"iterations=16"}).back()["iteration"], 16);
  EXPECT_EQ(latest_match(run.read_strength(16)).opponent, 4);
}

TEST_F(RatedRun, NeverCountsAnOpeningTwice) {
  ratings_after(run.root, {"game=grid:2x2", "self_play.games=3000", "self_play.threats=false",
                           "training.reuse=0.01", "iterations=1"});
  EXPECT_LE(run.read_strength(1).matches.at(0).games.games(), 6);
}

}  // namespace qubic::test
