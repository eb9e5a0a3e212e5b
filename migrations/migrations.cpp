#include "migrations/migrations.h"

#include "eval/statistics/statistics.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kFirstRelease = "0.1.0";

// Records of qubic 0.1 have only the description.
Json limits_from_description(std::string_view description) {
  const std::vector<std::string_view> parts = words(description);
  const auto number = [&](std::size_t index) { return parse_real(parts[index], 0, 1e9); };
  if (description == "each agent's own") return Json::object();
  if (parts.size() == 7) return {{"clock", number(0)}, {"increment", number(3)}};
  if (parts.size() == 4) return {{parts[1] == "ms" ? "movetime" : "sims", number(0)}};
  throw InputError("damaged: {} is not a limit", quote(description));
}

}  // namespace

void upgrade_tournament(Json& plan) {
  if (!plan.contains("limits"))
    plan["limits"] = limits_from_description(plan.at("limit").get<std::string>());
  plan.emplace("qubic_versions", Json::array({kFirstRelease}));
  plan.emplace("shuffle", false);
  plan.emplace("engine_files", Json::object());
  plan.emplace("changes", Json::array());
  plan.emplace("ended_matches", Json::array());
}

// The first release always measured with threat search, and did not say so.
void upgrade_metrics_row(Json& row) {
  if (row.contains("evaluation")) row.emplace("measured_agent", "model:threats=on");
}

// Release 0.2 kept only each score, which then rests on its pairs of games.
void upgrade_sweep_match(Json& match) {
  if (match.contains("seed_score_intervals")) return;
  const int pairs = std::max(match.at("games").get<int>() / 2, 1);
  Json intervals = Json::array();
  for (const double score : match.at("seed_scores"))
    intervals.push_back(wilson_interval(score, pairs).bounds());
  match["seed_score_intervals"] = intervals;
}

void keep_earlier_tournament_defaults(Settings& settings, std::string_view first_release) {
  if (first_release == kFirstRelease && !settings.has("run_threats"))
    settings.assign("run_threats", true, "the stored tournament");
}

// Until release 0.3, these did not scale with the board in the named cubes and tic-tac-toe.
void keep_earlier_run_defaults(Settings& settings, const Settings& stored_config) {
  for (const auto& [key, value] :
       std::map<std::string, std::int64_t>{{"iterations", 40},
                                           {"network.blocks", 3},
                                           {"self_play.games", 500},
                                           {"self_play.simulations", 64},
                                           {"self_play.opening_plies", 8},
                                           {"training.window", 10},
                                           {"evaluation.every", 5},
                                           {"evaluation.games", 100},
                                           {"evaluation.closing_games", 200},
                                           {"evaluation.closing_simulations", 800}})
    settings.adopt(stored_config, key, value);
  settings.adopt(stored_config, "self_play.temperature", 0.5);
  settings.adopt(stored_config, "training.learning_rate", 0.004);
  settings.adopt(stored_config, "training.outcome_weight", 0.7);
}

}  // namespace qubic
