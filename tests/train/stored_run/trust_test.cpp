#include "tests/helpers/testing.h"
#include "tests/helpers/tiny_run.h"
#include "train/stored_run/metrics.h"
#include "train/stored_run/stored_run.h"

namespace qubic::test {

class TrustedRun : public ::testing::Test {
 protected:
  void expect_both_refuse(const std::string& cause) const {
    for (const Words& command : {tiny_run(run.root, 5), Words{"inspect", run.root}}) {
      const Finished finished = run_qubic(command);
      EXPECT_EQ(finished.status, 2);
      EXPECT_THAT(finished.err, HasSubstr(cause));
    }
  }

  Scratch scratch;
  RunPaths run{scratch / "run"};
};

TEST_F(TrustedRun, IsMeasuredAsItWasTrainedUnlessToldOtherwise) {
  const Words command = tiny_run(run.root) + Words{"--set", "self_play.threats=false"};
  const auto measured = [](const Words& words) {
    return run_qubic(words).json()["tournament"]["agents"][0]["spec"];
  };
  EXPECT_EQ(measured(command), "model:sims=4,threats=off");
  EXPECT_THAT(contents(run.metrics()), HasSubstr("threats=off"));

  const Words ladder{"tournament", "--run", run.root, "--games", "2", "--sims", "1"};
  EXPECT_THAT(run_qubic(ladder).out,
              HasSubstr("without threat search (threats=off): run@0, run@1, run@2, run@3"));
  EXPECT_THAT(run_qubic(ladder + Words{"--run-threats", "on"}).out, Not(HasSubstr("threats=off")));
  EXPECT_EQ(measured(command + Words{"--set", "evaluation.threats=true"}),
            "model:sims=4,threats=on");
}

TEST_F(TrustedRun, InspectRefusesWhatTrainRefuses) {
  run_qubic(tiny_run(run.root)).json();
  const std::string metrics = contents(run.metrics());
  overwrite(run.metrics(),
            std::string(metrics).replace(metrics.rfind("\"games\""), 7, "\"gamez\""));
  expect_both_refuse("metrics.jsonl:3: damaged: 'games'");
  overwrite(run.metrics(), metrics);

  const std::string config = contents(run.config());
  overwrite(run.config(), std::string(config).replace(config.find("seed = 1"), 8, "seed = 2"));
  expect_bad_input(run_qubic({"train", run.root}), "it was trained with seed = 1");
  std::filesystem::remove(run.config());
  expect_both_refuse("config.toml: cannot read");
  overwrite(run.config(), config);

  run_qubic(tiny_run(scratch / "other") + Words{"--game", "cube3"}).json();
  overwrite(run.checkpoint(), contents(scratch / "other/checkpoint.h5"));
  expect_both_refuse("it belongs to another run");
}

TEST_F(TrustedRun, WithoutItsCheckpointItDoesNotStartOver) {
  run_qubic(tiny_run(run.root)).json();
  const std::string metrics = contents(run.metrics());
  std::filesystem::remove(run.checkpoint());
  std::filesystem::remove(run.model());
  expect_both_refuse("checkpoint.h5");
  EXPECT_EQ(contents(run.metrics()), metrics);
}

TEST_F(TrustedRun, ItsDirectoryOrItsConfigResumesItAndItsMetricsOnlyGrow) {
  run_qubic(tiny_run(run.root)).json();
  std::filesystem::create_hard_link(run.metrics(), scratch / "same-file");
  EXPECT_EQ(run_qubic({"train", run.root, "--set", "iterations=4", "--json"}).json()["games"], 48);
  EXPECT_EQ(run_qubic({"train", run.config(), "--set", "iterations=5", "--json"}).json()["model"],
            run.model().string());
  EXPECT_EQ(read_metrics(scratch / "same-file").size(), 5);
}

TEST_F(TrustedRun, MinutesBoundEvaluationAndGrading) {
  // Each of these would take days.
  for (const char* key : {"evaluation.simulations=1000000", "grading.positions=100000"}) {
    const Words endless{"--set", key, "--set", "evaluation.games=100000", "--minutes", "0.01"};
    EXPECT_LT(run_qubic(tiny_run(scratch / key) + endless).json()["iterations"], 3);
  }
}

TEST_F(TrustedRun, ManyThreadsFitInAModestAddressSpace) {
  const Words command = Words{"prlimit", "--as=6000000000"} +
                        qubic_command(tiny_run(run.root) + Words{"--threads", "16"});
  EXPECT_EQ(Process(command).wait().json()["iterations"], 3);
}

TEST_F(TrustedRun, AFileSystemWithoutLocksGetsAWarning) {
  const Finished finished =
      Process(Words{"LD_PRELOAD=" QUBIC_NO_LOCKS} + qubic_command(tiny_run(run.root))).wait();
  EXPECT_EQ(finished.json()["iterations"], 3);
  EXPECT_THAT(finished.err, HasSubstr("without locks"));
}

}  // namespace qubic::test
