#include "train/run/metrics.h"

#include <array>

#include "eval/statistics/statistics.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::array kCounts{"games", "positions", "simulations", "evaluations", "samples"};
constexpr std::array kTimes{"self_play_seconds", "training_seconds", "seconds"};

Json parse_row(std::string_view line) {
  Json row = parse_json_object(line);
  const auto require_number = [&](const char* key) {
    if (!row[key].is_number()) throw InputError("damaged: '{}' is missing or not a number", key);
  };
  require_number("version");
  if (row["version"] > kMetricsVersion) throw InputError("these metrics need a newer qubic");
  require_number("iteration");
  for (const char* key : kCounts) require_number(key);
  for (const char* key : kTimes) require_number(key);
  return row;
}

}  // namespace

std::vector<Json> read_metrics(const Path& path) {
  constexpr std::size_t kLargestFile = 1024 * kMegabyte;
  const std::string text = read_file(path, kLargestFile);
  std::vector<Json> rows;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line.empty()) continue;
    rows.push_back(
        with_origin(fmt::format("{}:{}", path.string(), number), [&] { return parse_row(line); }));
  }
  return rows;
}

Json total_metrics(const std::vector<Json>& rows) {
  Json totals = Json::object();
  const auto sum = [&](const char* key, auto total) {
    for (const Json& row : rows) total += row[key].get<decltype(total)>();
    totals[key] = total;
  };
  for (const char* key : kCounts) sum(key, std::int64_t{0});
  for (const char* key : kTimes) sum(key, 0.0);
  return totals;
}

Json shard_metrics(const Shard& shard) {
  OutcomeCounts first_player;
  double plies = 0;
  for (const SelfPlayGame& game : shard.games) {
    first_player.add(game.first_player_outcome);
    plies += static_cast<double>(game.turns.size());
  }
  return {
      {"games", shard.games.size()},
      {"positions", shard.positions()},
      {"simulations", shard.simulations},
      {"evaluations", shard.evaluations},
      {"first_player_wins", first_player.wins},
      {"draws", first_player.draws},
      {"second_player_wins", first_player.losses},
      {"mean_plies", plies / static_cast<double>(std::max<std::size_t>(shard.games.size(), 1))}};
}

}  // namespace qubic
