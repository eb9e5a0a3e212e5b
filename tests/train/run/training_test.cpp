#include "eval/agents/built_in_agents.h"
#include "eval/strength/audit.h"
#include "migrations/migrations.h"
#include "tests/helpers/trainings.h"

namespace qubic::test {

TEST(TrainingLoop, OfTwoInOneProcessOneStopsAndTheOtherFinishesInSilence) {
  expect_two_silent_trainings_stop_apart({});
}

TEST(TrainingLoop, StoppedAnywhereAndResumedEqualsUninterrupted) {
  const Scratch scratch;
  const Words keys{"iterations=4", "game=tic-tac-pro", "grading.positions=2"};
  std::atomic<std::int64_t> asked = 0;
  train(tiny_order(scratch / "whole", keys), Monitor({[&] { return ++asked < 0; }}));
  const std::int64_t questions = asked;

  int stops = 0;
  for (std::int64_t patience = 1; patience < questions; patience += 1 + patience / 2) {
    asked = 0;
    try {
      train(tiny_order(scratch / "cut", keys), Monitor({[&] { return ++asked > patience; }}));
    } catch (const Stopped&) {
      ++stops;
    }
  }
  EXPECT_GT(stops, 10);
  EXPECT_EQ(MetricsTotals::of(train(tiny_order(scratch / "cut", keys)).run.rows).games, 48);
  EXPECT_EQ(load_model(scratch / "cut"), load_model(scratch / "whole"));
  EXPECT_NE(load_model(scratch / "cut").weights,
            load_model(scratch / "cut/models/000000.h5").weights);
}

TEST(TrainingLoop, ARefusalNamesTheSettingAndNoFlag) {
  const Scratch scratch;
  scratch.write("mine", "");
  EXPECT_THAT(refusal([&] { train(tiny_order(scratch.path(), {})); }),
              AllOf(HasSubstr("with the setting 'out'"), Not(HasSubstr("--"))));
}

TEST(Metrics, AStoredRowIsWrittenAgainWithTheSameFields) {
  const std::string text = contents(source_file("tests/data/formats/run-1/metrics.jsonl"));
  for (const std::string_view line : words(text, "\n")) {
    Json stored = parse_json_object(line);
    const Json written = MetricsRow::from_json(stored).to_json();
    upgrade_metrics_row(stored);
    EXPECT_EQ(nlohmann::json::parse(json_line(written)), nlohmann::json::parse(json_line(stored)));
  }
}

}  // namespace qubic::test
