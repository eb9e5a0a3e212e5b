#include "train/report/run_groups.h"

#include <algorithm>
#include <map>
#include "support/core/text.h"

namespace qubic {
namespace {

// What a config says of training and its measurement.
std::vector<std::pair<std::string, std::string>> entries_of_substance(
    const TrainingConfig& config) {
  auto entries = config.entries();
  std::erase_if(entries, [](const auto& entry) {
    return entry.first == "seed" || entry.first.starts_with("storage.");
  });
  return entries;
}

bool takes(const RunGroup& group, const ReportedRun& run) {
  return entries_of_substance(group.runs[0].config) == entries_of_substance(run.config) &&
         group.runs[0].rows.size() == run.rows.size() &&
         std::ranges::none_of(group.runs, [&](const ReportedRun& member) {
           return member.config.seed == run.config.seed;
         });
}

void find_settings(std::vector<RunGroup>& groups) {
  std::vector<std::vector<std::pair<std::string, std::string>>> configs;
  for (const RunGroup& group : groups)
    configs.push_back(entries_of_substance(group.runs[0].config));
  for (std::size_t key = 0; key < configs[0].size(); ++key) {
    if (std::ranges::all_of(configs,
                            [&](const auto& config) { return config[key] == configs[0][key]; }))
      continue;
    for (std::size_t group = 0; group < groups.size(); ++group)
      groups[group].settings.push_back(configs[group][key]);
  }
}

// The runs' readings of one measure at one iteration, and the sums of what they had cost by then.
struct Pooled {
  MeanCurve::Point sums;
  std::vector<MeasuredShare> values;
};

std::vector<Reading> with_ratings(std::vector<Reading> readings, int iteration,
                                  const std::vector<RatedModel>& ratings) {
  const auto rated = std::ranges::find(ratings, iteration, &RatedModel::iteration);
  if (rated == ratings.end()) return readings;
  if (rated == ratings.begin() + 1) readings.push_back(reading_of(ratings[0]));
  readings.push_back(reading_of(*rated));
  return readings;
}

SampleMean mean_of(Reading::Kind kind, const std::vector<MeasuredShare>& readings) {
  if (kind == Reading::Kind::kRating) return SampleMean::of_measurements(readings);
  if (kind == Reading::Kind::kScore) return SampleMean::of_shares(readings);
  if (kind == Reading::Kind::kAccuracy)
    return SampleMean::of_shares(readings, SampleMean::Tests::kShared);
  std::vector<double> values;
  for (const MeasuredShare& reading : readings) values.push_back(reading.share);
  return SampleMean::of(values);
}

}  // namespace

std::string name_of(const std::vector<std::pair<std::string, std::string>>& settings) {
  std::string name;
  for (const auto& [key, value] : settings)
    name += fmt::format("{}{}={}", name.empty() ? "" : ", ", key, value);
  std::erase(name, '"');
  return name;
}

std::vector<MeanCurve> RunGroup::curves() const {
  std::vector<MeanCurve> curves;
  std::map<std::string, std::map<int, Pooled>> by_title;
  for (const ReportedRun& run : runs) {
    MeanCurve::Point cost;
    const std::vector<RatedModel> ratings = ratings_of(run.strength);
    for (const MetricsRow& row : run.rows) {
      cost.minutes += (row.seconds - row.evaluation_seconds) / 60;
      cost.games += static_cast<double>(row.shard.games);
      cost.simulations += static_cast<double>(row.shard.simulations);
      for (const Reading& reading : with_ratings(readings_of(row), row.iteration, ratings)) {
        if (!by_title.contains(reading.title())) curves.push_back({reading});
        auto& [sums, values] = by_title[reading.title()][reading.iteration];
        values.push_back({reading.value, reading.interval});
        if (reading.iteration == 0) continue;
        sums.minutes += cost.minutes;
        sums.games += cost.games;
        sums.simulations += cost.simulations;
      }
    }
  }
  const auto count = static_cast<double>(runs.size());
  for (auto& [measure, points] : curves) {
    for (const auto& [iteration, pooled] : by_title[measure.title()]) {
      const auto& [sums, values] = pooled;
      if (values.size() != runs.size()) continue;
      points.push_back({iteration, sums.minutes / count, sums.games / count,
                        sums.simulations / count, mean_of(measure.kind, values)});
    }
  }
  std::erase_if(curves, [](const MeanCurve& curve) { return curve.points.empty(); });
  std::ranges::stable_sort(curves, {}, [](const MeanCurve& curve) { return curve.measure.kind; });
  return curves;
}

bool Comparison::mixes_games() const {
  return !groups.empty() && std::ranges::any_of(groups[0].settings, [](const auto& setting) {
    return setting.first == "game";
  });
}

std::vector<RunGroup> group_runs(std::vector<ReportedRun> runs) {
  std::vector<std::string> names;
  for (const ReportedRun& run : runs) names.push_back(run.name);
  names = numbered_where_alike(names);
  std::vector<RunGroup> groups;
  for (std::size_t index = 0; ReportedRun& run : runs) {
    run.name = names[index++];
    auto group =
        std::ranges::find_if(groups, [&](const RunGroup& each) { return takes(each, run); });
    if (group == groups.end()) group = groups.emplace(group);
    group->runs.push_back(std::move(run));
  }
  find_settings(groups);
  constexpr std::size_t kMostSettingsInAName = 3;
  for (auto& [name, settings, members] : groups) {
    if (members.size() == 1) {
      name = members[0].name;
    } else if (settings.empty() || settings.size() > kMostSettingsInAName) {
      name = fmt::format("{} and {} more", members[0].name, members.size() - 1);
    } else {
      name = name_of(settings);
    }
  }
  return groups;
}

}  // namespace qubic
