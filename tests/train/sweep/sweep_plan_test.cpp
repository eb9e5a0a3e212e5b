#include "train/sweep/sweep_plan.h"

#include <set>

#include "support/formats/settings_file.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

SweepPlan plan_of(const Words& varied, const Words& pinned = {}) {
  std::vector<Variation> variations;
  for (const std::string& text : varied) variations.push_back(Variation::parse(text));
  return SweepPlan::of(load_settings(source_file("configs/qubic-quick.toml")), pinned, variations,
                       "vary", 2, standard_agents());
}

}  // namespace

TEST(SweepPlans, KeepCommasWithinAValue) {
  EXPECT_THAT(Variation::parse("Key=[a,b],'c,d',e").values, ElementsAre("[a,b]", "'c,d'", "e"));
}

TEST(SweepPlans, GiveEveryRunADirectoryOfItsOwn) {
  const SweepPlan plan =
      plan_of({"network.width=8, 16",
               R"(evaluation.opponents=["threat"],["threat:name=../x"],["threat:name=..x"])"});
  std::set<Path> directories;
  for (const SweepPlan::Group& group : plan.groups) {
    for (const int seed : {0, 1}) directories.insert(group.directory_for(seed));
    EXPECT_EQ(std::ranges::count(group.directory_for(0).string(), '/'), 1);
  }
  EXPECT_EQ(directories.size(), 12);
  EXPECT_EQ(plan.groups[3].config.network.width, 16);
  EXPECT_EQ(plan_of({"search.graph=false"}).groups[0].directory_for(1),
            "search.graph=false/seed-2");
}

TEST(SweepPlans, MeasureAConfigThatWouldGiveNoCurvesUnlessToldNotTo) {
  const TrainingConfig config = plan_of({}).groups[0].config;
  EXPECT_TRUE(config.evaluation.at_start);
  EXPECT_EQ(config.evaluation.every, 5);
  EXPECT_EQ(config.grading.positions, 100);
  EXPECT_EQ(plan_of({}, {"evaluation.every"}).groups[0].config.evaluation.every, 0);
}

TEST(SweepPlans, RefuseWhatCannotBeCompared) {
  for (const auto& [varied, reason] : std::vector<std::pair<Words, std::string>>{
           {{"iterations"}, "expected KEY=A,B"},
           {{"seed=1,2"}, "the same seeds"},
           {{"game=qubic,cube3"}, "must be the same"},
           {{"network.widht=8"}, "network.width"},
           {{"network.width=8,9"}, "must be one of"},
           {{"training.reuse=4,4.0"}, "comes twice"},
           {{"iterations=1", "iterations=2"}, "varied twice"},
           {{"iterations=1,2,3,4,5,6,7,8,9", "network.blocks=1,2,3,4,5,6,7,8"}, "limit of 64"}})
    EXPECT_THAT(refusal([&] { plan_of(varied); }), HasSubstr(reason));
}

}  // namespace qubic::test
