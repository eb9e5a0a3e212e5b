#include "train/report/comparison_tables.h"

#include <algorithm>
#include "support/system/output.h"

namespace qubic {
namespace {

std::string share_text(const SampleMean& share) {
  return format_percent(share.mean) +
         (share.interval ? fmt::format(" ({})", format_percent(*share.interval)) : "");
}

std::string rating_text(const SampleMean& rating) {
  return format_elo(rating.mean) +
         (rating.interval ? fmt::format(" ({})", format_elo(*rating.interval)) : "");
}

void add_mean(std::vector<std::string>& row, const SampleMean& value) {
  const auto text = [](double number) { return fmt::format("{:.6g}", number); };
  row.insert(row.end(), {text(value.mean), value.interval ? text(value.interval->low) : "",
                         value.interval ? text(value.interval->high) : ""});
}

void add_mean(Json& object, const std::string& key, const SampleMean& value) {
  object[key] = value.mean;
  object[key + "_interval"] = value.interval ? Json(value.interval->bounds()) : Json();
}

Json group_json(const RunGroup& group) {
  Json json{{"name", group.name},
            {"settings", Json::object()},
            {"runs", Json::array()},
            {"scores", Json::array()}};
  // What a config holds reads the same as TOML and as JSON.
  for (const auto& [key, value] : group.settings) json["settings"][key] = Json::parse(value);
  for (const ReportedRun& run : group.runs) json["runs"].push_back(run.directory.string());
  for (const auto& [measure, points] : group.curves()) {
    if (measure.kind == Reading::Kind::kRating) add_mean(json, "elo", points.back().value);
    if (measure.kind == Reading::Kind::kAccuracy)
      add_mean(json, "graded_accuracy", points.back().value);
    if (measure.kind != Reading::Kind::kScore) continue;
    json["scores"].push_back({{"opponent", measure.name}});
    add_mean(json["scores"].back(), "score", points.back().value);
  }
  return json;
}

}  // namespace

Table final_figures_table(const Comparison& comparison) {
  Table table{{"Group", "Seeds", "Iteration"}};
  for (const RunGroup& group : comparison.groups) {
    std::vector<std::string> row{group.name, std::to_string(group.runs.size()), ""};
    for (const auto& [measure, points] : group.curves()) {
      if (measure.kind == Reading::Kind::kOther) continue;
      const std::size_t column =
          std::ranges::find(table.header, measure.title()) - table.header.begin();
      if (column == table.header.size()) table.header.push_back(measure.title());
      row.resize(std::max(row.size(), column + 1));
      row[2] = std::to_string(points.back().iteration);
      row[column] =
          measure.is_share() ? share_text(points.back().value) : rating_text(points.back().value);
    }
    table.rows.push_back(row);
  }
  for (std::vector<std::string>& row : table.rows) row.resize(table.header.size());
  return table;
}

Table group_matches_table(const Comparison& comparison) {
  Table table{{"Group", "Against", "Seeds", "Games each", "Score"}, 2};
  for (const auto& [groups, scores, games] : comparison.matches) {
    table.rows.push_back({comparison.groups[groups[0]].name, comparison.groups[groups[1]].name,
                          std::to_string(scores.size()), std::to_string(games),
                          share_text(SampleMean::of_shares(scores))});
  }
  return table;
}

std::string curves_csv(const Comparison& comparison, CurvePart part) {
  Table table{
      {"group", "measure", "seeds", "iteration", "games", "simulations", "mean", "low", "high"}, 2};
  if (part == CurvePart::kWhole) table.header.emplace_back("minutes");
  for (const RunGroup& group : comparison.groups) {
    for (const auto& [measure, points] : group.curves()) {
      for (const MeanCurve::Point& point :
           std::span(points).last(part == CurvePart::kEnd ? 1 : points.size())) {
        table.rows.push_back({group.name, measure.title(), std::to_string(group.runs.size()),
                              std::to_string(point.iteration), fmt::format("{:.0f}", point.games),
                              fmt::format("{:.0f}", point.simulations)});
        add_mean(table.rows.back(), point.value);
        if (part == CurvePart::kWhole)
          table.rows.back().push_back(fmt::format("{:.5f}", point.minutes));
      }
    }
  }
  return table.csv();
}

std::string matches_csv(const Comparison& comparison) {
  Table table{{"group", "against", "seeds", "games_each", "mean", "low", "high"}, 2};
  for (const auto& [groups, scores, games] : comparison.matches) {
    table.rows.push_back({comparison.groups[groups[0]].name, comparison.groups[groups[1]].name,
                          std::to_string(scores.size()), std::to_string(games)});
    add_mean(table.rows.back(), SampleMean::of_shares(scores));
  }
  return table.csv();
}

bool is_comparison_csv(const Path& file) {
  const std::string text = start_of_text(file);
  return std::ranges::any_of(
      std::array{"group,measure,seeds,iteration,games,simulations,mean,low,high\n",
                 "group,measure,seeds,iteration,games,simulations,mean,low,high,minutes\n",
                 "group,against,seeds,games_each,mean,low,high\n"},
      [&](const char* header) { return text.starts_with(header); });
}

Json comparison_json(const Comparison& comparison) {
  Json json{{"groups", Json::array()}, {"matches", Json::array()}};
  for (const RunGroup& group : comparison.groups) json["groups"].push_back(group_json(group));
  for (const auto& [groups, scores, games] : comparison.matches) {
    Json match{{"groups", groups}, {"games", games}};
    for (const auto& [share, interval] : scores) {
      match["seed_scores"].push_back(share);
      match["seed_score_intervals"].push_back(interval.bounds());
    }
    add_mean(match, "score", SampleMean::of_shares(scores));
    json["matches"].push_back(match);
  }
  return json;
}

}  // namespace qubic
