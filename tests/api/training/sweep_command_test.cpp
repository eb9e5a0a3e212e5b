#include <csignal>

#include "eval/statistics/sample_mean.h"
#include "mcts/model_files/model_file.h"
#include "tests/helpers/browser.h"
#include "tests/helpers/testing.h"
#include "train/stored_run/metrics.h"

namespace qubic::test {
namespace {

Words tiny_sweep(const std::string& out, const Words& more = {}) {
  return Words{"sweep",  source_file("tests/data/tiny.toml"),
               "--vary", "training.optimiser=muon,adam",
               "--set",  "iterations=4",
               "--set",  "grading.positions=3",
               "--set",  "grading.nodes=50",
               "--set",  "evaluation.games=8",
               "--out",  out} +
         more;
}

}  // namespace

TEST(SweepCommand, GivesMeansOverItsSeedsAndGradesAllRunsAlike) {
  const Scratch scratch;
  const Json result = run_qubic(tiny_sweep(scratch / "out", {"--json"})).json();
  ASSERT_EQ(result["groups"].size(), 2);
  const Json& adam = result["groups"][1];
  EXPECT_EQ(adam["settings"], Json({{"training.optimiser", "adam"}}));
  std::vector<MeasuredShare> scores;
  for (const std::string run : adam["runs"]) {
    scores.push_back(read_metrics(run + "/metrics.jsonl").back().strength.evaluation->at(0).score);
    EXPECT_EQ(contents(run + "/graded.tsv"), contents(scratch / "out/graded.tsv"));
  }
  ASSERT_EQ(scores.size(), 3);
  EXPECT_EQ(adam["scores"][0]["score"], SampleMean::of_shares(scores).mean);
  EXPECT_EQ(adam["scores"][0]["score_interval"][1], SampleMean::of_shares(scores).interval->high);
  EXPECT_EQ(result["matches"][0]["seed_scores"].size(), 3);
  EXPECT_THAT(contents(scratch / "out/curves.csv"),
              HasSubstr("training.optimiser=adam,Graded accuracy,3,0,0,0,"));
  EXPECT_THAT(contents(scratch / "out/charts/score-against-threat-by-games.svg"),
              HasSubstr("<polygon"));

  Words runs{"report", "--out", scratch / "again.html", "--export", scratch / "again"};
  for (const Json& group : result["groups"]) runs = runs + group["runs"].get<Words>();
  ASSERT_EQ(run_qubic(runs).status, 0);
  EXPECT_EQ(contents(scratch / "again/curves.csv"), contents(scratch / "out/curves.csv"));
  if (!find_browser()) GTEST_SKIP() << "the rest needs Chromium";
  EXPECT_EQ(load_in_browser(scratch / "out/report.html").complaints, "");
}

TEST(SweepCommand, SeedsThatAgreeStillGiveIntervalsWithAWidth) {
  const Scratch scratch;
  const Json result =
      run_qubic({"sweep", source_file("tests/data/tiny.toml"), "--vary", "training.reuse=1,2",
                 "--set", "iterations=1", "--set", "grading.positions=1", "--set",
                 "grading.nodes=50", "--set", "evaluation.opponents=['random']", "--out",
                 scratch / "out", "--json"})
          .json();
  const Json& score = result["groups"][0]["scores"][0];
  ASSERT_EQ(score["score"], 1);
  EXPECT_LT(score["score_interval"][0], 0.9);
  EXPECT_LT(result["matches"][0]["score_interval"][0], result["matches"][0]["score_interval"][1]);
}

TEST(SweepCommand, KilledOrInterruptedItGoesOnToTheSameTables) {
  const Scratch scratch;
  run_qubic(tiny_sweep(scratch / "whole", {"--json"})).json();
  for (const auto& [signal, run] : {std::pair{SIGKILL, "muon/seed-1"}, {SIGINT, "adam/seed-2"}}) {
    Process sweep(qubic_command(tiny_sweep(scratch / "cut", {"--threads", "1"})));
    wait_until([&] {
      return std::filesystem::exists(scratch /
                                     fmt::format("cut/training.optimiser={}/games/000003.h5", run));
    });
    sweep.send_signal(signal);
    EXPECT_EQ(sweep.wait().status, 128 + signal);
  }
  run_qubic(tiny_sweep(scratch / "cut", {"--json"})).json();
  for (const std::string file : {"/results.csv", "/matches.csv", "/sweep.json"})
    EXPECT_EQ(contents(scratch / ("cut" + file)), contents(scratch / ("whole" + file)));
  expect_bad_input(run_qubic(tiny_sweep(scratch / "cut", {"--set", "training.reuse=1"})),
                   "training.reuse is 4");
}

TEST(SweepCommand, LeavesOutARunThatFailsAndReportsTheRest) {
  const Scratch scratch;
  Model model = Model::untrained(Rules(), {8, 1}, 1);
  const std::string sound = scratch.write("sound.h5", encode_model(model));
  for (float& weight : model.weights) weight *= 1e6F;
  const std::string diverging = scratch.write("diverging.h5", encode_model(model));
  const Finished finished =
      run_qubic({"sweep", source_file("tests/data/tiny.toml"), "--vary",
                 "start_from=" + sound + "," + diverging, "--set", "iterations=4", "--set",
                 "grading.positions=0", "--seeds", "1", "--out", scratch / "out", "--json"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("seed-1 is left out: the loss diverged"));
  const Json groups = Json::parse(finished.out)["groups"];
  EXPECT_TRUE(groups[0]["scores"][0]["score_interval"].is_null());
  EXPECT_TRUE(groups[1]["runs"].empty());
}

TEST(SweepCommand, RefusesADirectoryThatHoldsSomethingElse) {
  const Scratch scratch;
  scratch.write("results.csv", "mine");
  expect_bad_input(run_qubic(tiny_sweep(scratch.path())), "sweep");
  EXPECT_EQ(contents(scratch / "results.csv"), "mine");
}

TEST(SweepCommand, ASweepOfVersionOneIsReported) {
  const Scratch scratch;
  std::filesystem::copy(source_file("tests/data/formats/sweep-1"), scratch / "out");
  std::filesystem::copy(source_file("tests/data/formats/run-1"), scratch / "out/seed-1");
  EXPECT_THAT(
      contents(
          run_qubic({"report", scratch / "out", "--json"}).json()["report"].get<std::string>()),
      AllOf(HasSubstr("training.reuse=8"), HasSubstr("62.5%")));
}

TEST(ReportCommand, KeepsARunThatHasNotComeAsFarOutOfItsGroup) {
  const Scratch scratch;
  Words report{"report", "--out", scratch / "report.html", "--export", scratch / "data"};
  for (const std::string seed : {"1", "2", "3"}) {
    run_qubic({"train", source_file("tests/data/tiny.toml"), "--set", "iterations=2", "--seed",
               seed, "--out", scratch / ("run" + seed), "--json"})
        .json();
    report.push_back(scratch / ("run" + seed));
  }
  const std::string rows = contents(scratch / "run3/metrics.jsonl");
  scratch.write("run3/metrics.jsonl", rows.substr(0, rows.find('\n') + 1));
  ASSERT_EQ(run_qubic(report).status, 0);
  EXPECT_THAT(contents(scratch / "data/curves.csv"),
              AllOf(HasSubstr("run1 and 1 more"), HasSubstr("run3")));
}

TEST(SweepCommand, LibTorchsGradientOnTheProcessorLearnsWhatOursDoes) {
  const Scratch scratch;
  const Json result =
      run_qubic({"sweep", source_file("tests/data/tiny.toml"), "--vary",
                 "training.gradient=own,libtorch", "--set", "iterations=1", "--set",
                 "grading.positions=0", "--seeds", "1", "--out", scratch / "out", "--json"})
          .json();
  const std::string own = result["groups"][0]["runs"][0];
  const std::string libtorch = result["groups"][1]["runs"][0];
  EXPECT_NE(load_model(own), load_model(libtorch));
  EXPECT_THAT(load_model(own).weights,
              ::testing::Pointwise(::testing::FloatNear(1e-4), load_model(libtorch).weights));

  run_qubic({"train", libtorch, "--set", "iterations=2", "--json"}).json();
  EXPECT_EQ(load_model(libtorch).iteration, 2);
}

}  // namespace qubic::test
