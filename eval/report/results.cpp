#include "eval/report/results.h"

#include <fmt/format.h>

#include <cmath>

#include "support/core/text.h"

namespace qubic {
namespace {

std::string counts_text(const OutcomeCounts& counts) {
  return fmt::format("{}-{}-{}", counts.wins, counts.draws, counts.losses);
}

std::string milliseconds(double seconds) { return fmt::format("{:.3f}", 1000 * seconds); }

std::string elo_text(double elo) { return fmt::format("{:+}", std::llround(elo)); }

std::string elo_text(Interval interval) {
  return elo_text(interval.low) + " to " + elo_text(interval.high);
}

}  // namespace

Table match_table(const Standings& standings) {
  Table table{{"Agent", "Opponent", "Games", "Distinct", "First W-D-L", "Second W-D-L", "Score",
               "95% interval"},
              2};
  for (const MatchResult& match : standings.matches()) {
    table.rows.push_back({standings.name(match.agents[0]), standings.name(match.agents[1]),
                          with_commas(match.total().games()),
                          with_commas(match.distinct_games.count()), counts_text(match.as_first),
                          counts_text(match.as_second), format_percent(match.total().score()),
                          format_percent(match.interval())});
  }
  return table;
}

Table elo_table(const Standings& standings) {
  Table table{{"Agent", "Opponent", "Elo", "95% interval", "Superior", "Mean plies"}, 2};
  for (const MatchResult& match : standings.matches()) {
    const EloEstimate estimate = match.elo();
    // Only a bound is known about a perfect score.
    const Interval scores = match.interval();
    const double score = match.total().score();
    const std::string range = (scores.low == 0 ? "any" : elo_text(estimate.interval.low)) + " to " +
                              (scores.high == 1 ? "any" : elo_text(estimate.interval.high));
    table.rows.push_back({standings.name(match.agents[0]), standings.name(match.agents[1]),
                          (score == 1   ? "over "
                           : score == 0 ? "under "
                                        : "") +
                              elo_text(estimate.elo),
                          range, format_percent(estimate.superiority),
                          fmt::format("{:.1f}", match.mean_plies())});
  }
  return table;
}

Table rating_table(const Standings& standings) {
  const Ratings ratings = standings.ratings();
  Table table{{"Agent", "Rating", "95% interval"}};
  for (const std::size_t agent : ratings.strongest_first()) {
    const Rating& rating = ratings.agents[agent];
    table.rows.push_back({standings.name(agent), elo_text(rating.elo),
                          agent == standings.anchor() ? "anchor" : elo_text(rating.interval())});
  }
  table.rows.push_back({"(moving first)", elo_text(ratings.first_move.elo),
                        elo_text(ratings.first_move.interval())});
  return table;
}

Table timing_table(const Standings& standings) {
  Table table{{"Agent", "Moves", "Mean ms", "Median ms", "p95 ms", "Max ms", "Sims/s"}};
  for (const AgentResult& agent : standings.agents()) {
    table.rows.push_back(
        {agent.name, with_commas(agent.times.count()), milliseconds(agent.times.mean()),
         milliseconds(agent.times.quantile(0.5)), milliseconds(agent.times.quantile(0.95)),
         milliseconds(agent.times.max()),
         agent.simulations > 0 ? with_commas(std::llround(agent.simulations_per_second())) : "-"});
  }
  return table;
}

std::vector<std::string> result_notes(const Standings& standings) {
  std::vector<std::string> notes;
  if (const std::optional<Sprt>& sprt = standings.sprt()) {
    const PairCounts& pairs = standings.matches()[0].pairs;
    const std::optional<std::string_view> accepted = sprt->accepted(pairs);
    notes.push_back(fmt::format(
        "SPRT of {} against {}, H0 {:g} Elo, H1 {:g} Elo: LLR {:.2f} (bounds ±{:.2f}), {}.",
        standings.name(0), standings.name(1), sprt->elo0, sprt->elo1, sprt->llr(pairs),
        Sprt::kBound, accepted ? fmt::format("{} accepted", *accepted) : "undecided"));
  }
  for (const AgentResult& agent : standings.agents()) {
    for (const auto& [reason, count] : agent.forfeit_reasons) {
      notes.push_back(
          fmt::format("{} forfeited {}: {}.", agent.name, counted(count, "game"), reason));
    }
  }
  return notes;
}

std::vector<std::string> repetition_warnings(const Standings& standings) {
  std::vector<std::string> warnings;
  for (const MatchResult& match : standings.matches()) {
    const std::int64_t distinct = match.distinct_games.count();
    if (2 * distinct >= match.total().games()) continue;
    warnings.push_back(
        fmt::format("Only {} of the {} games of {} against {} are distinct, so the intervals are "
                    "too narrow; vary the openings.",
                    with_commas(distinct), with_commas(match.total().games()),
                    standings.name(match.agents[0]), standings.name(match.agents[1])));
  }
  return warnings;
}

std::string results_text(const Standings& standings) {
  std::string text = match_table(standings).text() + "\n" + elo_table(standings).text();
  if (standings.agents().size() > 2) text += "\n" + rating_table(standings).text();
  text += "\n" + timing_table(standings).text();
  const std::vector<std::string> notes = result_notes(standings);
  if (!notes.empty()) text += "\n";
  for (const std::string& note : notes) text += printable(note) + "\n";
  return text;
}

}  // namespace qubic
