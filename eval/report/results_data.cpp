// The half of results.h that is for programs.

#include "eval/report/results.h"

namespace qubic {
namespace {

Json counts_json(const OutcomeCounts& counts) {
  return {{"wins", counts.wins}, {"draws", counts.draws}, {"losses", counts.losses}};
}

Json match_json(const Standings& standings, const MatchResult& match) {
  const EloEstimate estimate = match.elo();
  Json entry{
      {"agents", Json::array({standings.name(match.agents[0]), standings.name(match.agents[1])})},
      {"games", match.total().games()},
      {"distinct_games", match.distinct_games.count()}};
  entry.update(counts_json(match.total()));
  entry.update({{"score", match.total().score()},
                {"score_interval", match.interval().bounds()},
                {"as_first", counts_json(match.as_first)},
                {"as_second", counts_json(match.as_second)},
                {"pairs", match.pairs},
                {"repeated_pairs", match.repeated.count()},
                {"ran_out_of_new_games", match.ended_after.has_value()},
                {"elo", estimate.elo},
                {"elo_interval", estimate.interval.bounds()},
                {"los", estimate.superiority},
                {"mean_plies", match.mean_plies()},
                {"forfeits", match.forfeits}});
  if (!match.has_pairs())
    entry.update({{"elo", nullptr}, {"elo_interval", nullptr}, {"los", nullptr}});
  if (match.total().games() == 0) entry["score"] = nullptr;
  return entry;
}

Json agent_json(const AgentResult& agent, const Rating& rating) {
  return {{"name", agent.name},
          {"spec", agent.spec},
          {"moves", agent.times.count()},
          {"mean_ms", 1000 * agent.times.mean()},
          {"median_ms", 1000 * agent.times.quantile(0.5)},
          {"p95_ms", 1000 * agent.times.quantile(0.95)},
          {"max_ms", 1000 * agent.times.max()},
          {"simulations_per_second", agent.simulations_per_second()},
          {"late_moves", agent.late_moves},
          {"longest_overrun_ms", 1000 * agent.longest_overrun},
          {"forfeits", agent.forfeits},
          {"forfeit_reasons", agent.forfeit_reasons},
          {"rating", rating.elo},
          {"rating_interval", rating.interval().bounds()}};
}

Table empty_results_table() {
  return {{"agent",        "opponent",      "games",          "distinct_games",
           "first_wins",   "first_draws",   "first_losses",   "second_wins",
           "second_draws", "second_losses", "score",          "score_low",
           "score_high",   "elo",           "elo_low",        "elo_high",
           "los",          "mean_plies",    "agent_forfeits", "opponent_forfeits"},
          2};
}

}  // namespace

Json results_json(const Standings& standings) {
  const Ratings ratings = standings.ratings();
  Json results{{"version", 1}, {"finished", standings.finished()}};
  for (const MatchResult& match : standings.matches())
    results["matches"].push_back(match_json(standings, match));
  for (std::size_t agent = 0; agent < ratings.agents.size(); ++agent) {
    results["agents"].push_back(agent_json(standings.agents()[agent], ratings.agents[agent]));
  }
  results["anchor"] = standings.name(standings.anchor());
  results["first_move"] = {{"elo", ratings.first_move.elo},
                           {"elo_interval", ratings.first_move.interval().bounds()}};
  results["forfeited_games"] = Json::array();
  for (const auto& [number, agent, reason, detail] : standings.first_forfeits()) {
    results["forfeited_games"].push_back({{"number", number + 1},
                                          {"agent", standings.name(agent)},
                                          {"reason", reason},
                                          {"detail", detail}});
  }
  results["lengths"] = Json::array();
  for (const auto& [plies, games] : standings.lengths())
    results["lengths"].push_back({{"plies", plies}, {"games", games}});
  if (const std::optional<Sprt>& sprt = standings.sprt()) {
    const PairCounts& pairs = standings.matches()[0].pairs;
    results["sprt"] = {{"elo0", sprt->elo0},
                       {"elo1", sprt->elo1},
                       {"llr", sprt->llr(pairs)},
                       {"bounds", {-Sprt::kBound, Sprt::kBound}},
                       {"result", sprt->accepted(pairs).value_or("undecided")}};
  }
  return results;
}

std::string results_csv(const Standings& standings) {
  Table table = empty_results_table();
  for (const MatchResult& match : standings.matches()) {
    std::vector<std::string> row{standings.name(match.agents[0]), standings.name(match.agents[1])};
    for (const std::int64_t count :
         {match.total().games(), match.distinct_games.count(), match.as_first.wins,
          match.as_first.draws, match.as_first.losses, match.as_second.wins, match.as_second.draws,
          match.as_second.losses}) {
      row.push_back(std::to_string(count));
    }
    const auto add_figures = [&](bool known, std::initializer_list<double> figures) {
      for (const double figure : figures) row.push_back(known ? fmt::format("{:.4f}", figure) : "");
    };
    const EloEstimate estimate = match.elo();
    add_figures(match.total().games() > 0,
                {match.total().score(), match.interval().low, match.interval().high});
    add_figures(match.has_pairs(), {estimate.elo, estimate.interval.low, estimate.interval.high,
                                    estimate.superiority});
    add_figures(true, {match.mean_plies()});
    for (const std::int64_t count : match.forfeits) row.push_back(std::to_string(count));
    table.rows.push_back(row);
  }
  return table.csv();
}

bool is_results_csv(const Path& file) {
  return start_of_text(file).starts_with(empty_results_table().csv());
}

}  // namespace qubic
