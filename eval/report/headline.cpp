#include "eval/report/headline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "eval/report/results.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string chance_clause(bool is_beyond_chance) {
  return is_beyond_chance ? "which is beyond chance" : "which could be chance";
}

// A test that stops when it likes the score makes the usual interval too sure of itself.
bool test_supports(const Sprt& sprt, const PairCounts& pairs, bool first_leads) {
  const auto accepted = sprt.accepted(pairs);
  return !accepted ||
         (first_leads ? accepted == "H1" || sprt.elo0 > 0 : accepted == "H0" || sprt.elo1 < 0);
}

std::string headline_of_match(const Standings& standings) {
  const MatchResult& match = standings.matches()[0];
  PairCounts pairs = match.pairs;
  const bool first_leads = mean_score(pairs) >= 0.5;
  if (!first_leads) std::ranges::reverse(pairs);
  const std::string& leader = standings.name(match.agents[first_leads ? 0 : 1]);
  const std::string& other = standings.name(match.agents[first_leads ? 1 : 0]);
  const auto [elo, range] = elo_cells(pairs);
  if (mean_score(pairs) == 0.5)
    return fmt::format(
        "{} and {} scored the same, so these games do not show which is stronger (95% interval {} "
        "Elo)",
        leader, other, range);

  const Interval interval = estimate_elo(pairs).interval;
  const bool is_sure =
      interval.low > 0 &&
      (!standings.sprt() || test_supports(*standings.sprt(), match.pairs, first_leads));
  if (mean_score(pairs) == 1) {
    return fmt::format("{} won every game against {}, {}", leader, other,
                       is_sure ? fmt::format("and is stronger by at least {:.0f} Elo, {}",
                                             interval.low, chance_clause(true))
                               : chance_clause(false));
  }
  return fmt::format("{} {} {} by {} Elo (95% interval {}), {}", leader,
                     is_sure ? "was stronger than" : "led", other, elo.substr(1), range,
                     chance_clause(is_sure));
}

std::string headline_of_field(const Standings& standings) {
  const std::vector<std::size_t> ranking = standings.ratings().strongest_first();
  const Rating lead = standings.ratings_from(ranking[1]).agents[ranking[0]];
  const bool is_sure = lead.interval().low > 0;
  return fmt::format("{} {} {} agents, {} Elo ahead of {} (95% interval {}), {}",
                     standings.name(ranking[0]), is_sure ? "was the strongest of" : "came first of",
                     ranking.size(), std::llround(lead.elo), standings.name(ranking[1]),
                     format_elo(lead.interval()), chance_clause(is_sure));
}

}  // namespace

std::string headline(const Standings& standings) {
  if (!std::ranges::all_of(standings.matches(), &MatchResult::has_pairs))
    return "These are too few games to say who is stronger.";
  std::int64_t forfeits = 0;
  for (const AgentResult& agent : standings.agents()) forfeits += agent.forfeits;
  return (has_ratings(standings) ? headline_of_field(standings) : headline_of_match(standings)) +
         (forfeits > 0 ? fmt::format(", but counts {}.", counted(forfeits, "forfeited game"))
                       : ".");
}

}  // namespace qubic
