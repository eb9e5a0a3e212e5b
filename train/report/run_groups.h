#pragma once

#include <string>
#include <vector>

#include "eval/statistics/sample_mean.h"
#include "train/report/readings.h"
#include "train/report/reported_run.h"

namespace qubic {

// One measure of a group through its training, as means over the seeds.
struct MeanCurve {
  struct Point {
    int iteration = 0;
    double minutes = 0;  // Without the evaluations.
    double games = 0;
    double simulations = 0;
    SampleMean value;
  };

  Reading measure;            // Its kind and name.
  std::vector<Point> points;  // Where every run has a reading. There is at least one.
};

// Runs whose configs differ only in their seeds.
struct RunGroup {
  std::string name;
  std::vector<std::pair<std::string, std::string>>
      settings;  // What sets it apart, with values in TOML.
  std::vector<ReportedRun> runs;

  std::vector<MeanCurve> curves() const;
};

// In the order of their first runs. A seed that comes twice is no second result, and starts a
// group of its own. So does a run that has not come as far, which would cut the others' curves
// short.
std::vector<RunGroup> group_runs(std::vector<ReportedRun> runs);

// One group's score against another's, seed against seed.
struct GroupMatch {
  std::array<std::size_t, 2> groups{};
  std::vector<MeasuredShare> scores;
  int games = 0;  // For each seed.
};

struct Comparison {
  std::vector<RunGroup> groups;
  std::vector<GroupMatch> matches;

  bool mixes_games() const;
};

// "KEY=VALUE, KEY=VALUE", with no quotes around text.
std::string name_of(const std::vector<std::pair<std::string, std::string>>& settings);

}  // namespace qubic
