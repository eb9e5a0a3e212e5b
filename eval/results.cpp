#include "eval/results.h"

#include <fmt/format.h>

#include "support/table.h"
#include "support/text.h"

namespace qubic {
namespace {

Json counts_json(const OutcomeCounts& counts) {
  return {{"wins", counts.wins}, {"draws", counts.draws}, {"losses", counts.losses}};
}

std::string counts_text(const OutcomeCounts& counts) {
  return fmt::format("{}-{}-{}", counts.wins, counts.draws, counts.losses);
}

std::string milliseconds(double seconds) { return fmt::format("{:.3f}", 1000 * seconds); }

}  // namespace

std::string results_text(const Standings& standings) {
  Table matches{{"Agent", "Opponent", "Games", "Distinct", "First W-D-L", "Second W-D-L", "Score",
                 "95% interval"},
                2};
  for (const MatchResult& match : standings.matches()) {
    matches.rows.push_back(
        {standings.agents()[match.agents[0]].name, standings.agents()[match.agents[1]].name,
         with_commas(match.total().games()), with_commas(match.distinct_games.count()),
         counts_text(match.as_first), counts_text(match.as_second),
         fmt::format("{:.1f}%", 100 * match.total().score()),
         fmt::format("{:.1f}-{:.1f}%", 100 * match.interval().low, 100 * match.interval().high)});
  }
  Table agents{{"Agent", "Moves", "Mean ms", "p95 ms", "Max ms"}};
  for (const AgentResult& agent : standings.agents()) {
    agents.rows.push_back(
        {agent.name, with_commas(agent.times.count()), milliseconds(agent.times.mean()),
         milliseconds(agent.times.quantile(0.95)), milliseconds(agent.times.max())});
  }
  return matches.text() + "\n" + agents.text();
}

Json results_json(const Standings& standings) {
  Json results{{"matches", Json::array()}, {"agents", Json::array()}};
  for (const MatchResult& match : standings.matches()) {
    Json entry{{"agents", Json::array({standings.agents()[match.agents[0]].name,
                                       standings.agents()[match.agents[1]].name})},
               {"games", match.total().games()},
               {"distinct_games", match.distinct_games.count()}};
    entry.update(counts_json(match.total()));
    entry["score"] = match.total().score();
    entry["score_interval"] = {match.interval().low, match.interval().high};
    entry["as_first"] = counts_json(match.as_first);
    entry["as_second"] = counts_json(match.as_second);
    results["matches"].push_back(entry);
  }
  for (const AgentResult& agent : standings.agents()) {
    results["agents"].push_back({{"name", agent.name},
                                 {"moves", agent.times.count()},
                                 {"mean_ms", 1000 * agent.times.mean()},
                                 {"p95_ms", 1000 * agent.times.quantile(0.95)},
                                 {"max_ms", 1000 * agent.times.max()},
                                 {"forfeits", agent.forfeits}});
  }
  return results;
}

}  // namespace qubic
