#include "eval/report/results.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>

#include "eval/report/headline.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string milliseconds(double seconds) { return fmt::format("{:.3f}", 1000 * seconds); }

// No number of games gives certainty, so rounding must not.
std::string likelihood_text(double likelihood) {
  constexpr double kLeastShown = 0.001;
  if (likelihood < kLeastShown) return "<" + format_percent(kLeastShown);
  return likelihood > 1 - kLeastShown ? ">" + format_percent(1 - kLeastShown)
                                      : format_percent(likelihood);
}

std::string score_text(const MatchResult& match) {
  if (match.total().games() == 0) return "-";
  const std::int64_t forfeits = match.forfeits[0] + match.forfeits[1];
  return format_percent(match.total().score()) +
         (forfeits == 0 ? "" : fmt::format(" ({})", counted(forfeits, "forfeit")));
}

std::string forfeit_note(const Standings& standings, std::size_t agent, const std::string& reason,
                         std::int64_t count) {
  constexpr std::size_t kMostNumbers = 5;
  std::vector<std::int64_t> numbers;
  std::string first_detail;
  for (const ForfeitedGame& game : standings.first_forfeits()) {
    if (game.agent != agent || game.reason != reason || numbers.size() == kMostNumbers) continue;
    if (numbers.empty() && !game.detail.empty())
      first_detail = fmt::format(" In game {}: {}", game.number + 1, game.detail);
    numbers.push_back(game.number + 1);
  }
  const std::string which = numbers.empty()
                                ? ""
                                : fmt::format(" (number {}{})", fmt::join(numbers, ", "),
                                              std::ssize(numbers) < count ? ", ..." : "");
  return fmt::format("{} forfeited {}{}: {}.{}", standings.name(agent), counted(count, "game"),
                     which, reason, first_detail);
}

// A name, as "run@5", may hide it.
std::vector<std::string> agents_without_threats(const Standings& standings) {
  constexpr std::string_view kOption = "threats=off";
  std::vector<std::string> names;
  for (const AgentResult& agent : standings.agents()) {
    if (agent.spec.find(kOption) != std::string::npos &&
        agent.name.find(kOption) == std::string::npos)
      names.push_back(agent.name);
  }
  return names;
}

}  // namespace

std::string counts_text(const OutcomeCounts& counts) {
  return fmt::format("{}-{}-{}", counts.wins, counts.draws, counts.losses);
}

// Only a bound is known about a perfect score.
std::array<std::string, 2> elo_cells(const PairCounts& pairs) {
  const EloEstimate estimate = estimate_elo(pairs);
  const Interval scores = score_interval(pairs);
  const double score = mean_score(pairs);
  return {(score == 1   ? "over "
           : score == 0 ? "under "
                        : "") +
              format_elo(estimate.elo),
          (scores.low == 0 ? "any" : format_elo(estimate.interval.low)) + " to " +
              (scores.high == 1 ? "any" : format_elo(estimate.interval.high))};
}

Table match_table(const Standings& standings) {
  Table table{{"Agent", "Opponent", "Games", "Distinct", "First W-D-L", "Second W-D-L", "Score",
               "95% interval"},
              2};
  for (const MatchResult& match : standings.matches()) {
    table.rows.push_back({standings.name(match.agents[0]), standings.name(match.agents[1]),
                          with_commas(match.total().games()),
                          with_commas(match.distinct_games.count()), counts_text(match.as_first),
                          counts_text(match.as_second), score_text(match),
                          format_percent(match.interval())});
  }
  return table;
}

Table elo_table(const Standings& standings) {
  Table table{{"Agent", "Opponent", "Elo", "95% interval", "Superior", "Mean plies"}, 2};
  for (const MatchResult& match : standings.matches()) {
    const std::string plies = fmt::format("{:.1f}", match.mean_plies());
    if (!match.has_pairs()) {
      table.rows.push_back(
          {standings.name(match.agents[0]), standings.name(match.agents[1]), "-", "-", "-", plies});
      continue;
    }
    const auto [elo, range] = elo_cells(match.pairs);
    table.rows.push_back({standings.name(match.agents[0]), standings.name(match.agents[1]), elo,
                          range, likelihood_text(match.elo().superiority), plies});
  }
  return table;
}

Table rating_table(const Standings& standings) {
  const Ratings ratings = standings.ratings();
  Table table{{"Agent", "Rating", "95% interval"}};
  for (const std::size_t agent : ratings.strongest_first()) {
    const Rating& rating = ratings.agents[agent];
    table.rows.push_back({standings.name(agent), format_elo(rating.elo),
                          agent == standings.anchor() ? "anchor" : format_elo(rating.interval())});
  }
  table.rows.push_back({"(moving first)", format_elo(ratings.first_move.elo),
                        format_elo(ratings.first_move.interval())});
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

Table forfeit_table(const Standings& standings) {
  Table table{{"Game", "Forfeited by", "Reason"}, 3};
  for (const ForfeitedGame& game : standings.first_forfeits())
    table.rows.push_back(
        {std::to_string(game.number + 1), standings.name(game.agent), game.reason});
  return table;
}

bool has_ratings(const Standings& standings) {
  return standings.agents().size() > 2 &&
         std::ranges::all_of(standings.matches(), &MatchResult::has_pairs);
}

std::vector<std::string> result_notes(const Standings& standings) {
  std::vector<std::string> notes;
  if (!standings.finished())
    notes.push_back(fmt::format("Unfinished: these are the results of {}.",
                                counted(standings.games_counted(), "game")));
  if (const std::optional<Sprt>& sprt = standings.sprt()) {
    const MatchResult& match = standings.matches()[0];
    const std::optional<std::string_view> accepted = sprt->accepted(match.pairs);
    const std::int64_t forfeits = match.forfeits[0] + match.forfeits[1];
    notes.push_back(fmt::format(
        "SPRT of {} against {}, H0 {:g} Elo, H1 {:g} Elo: LLR {:.2f} (bounds ±{:.2f}), {}{}.",
        standings.name(0), standings.name(1), sprt->elo0, sprt->elo1, sprt->llr(match.pairs),
        Sprt::kBound, accepted ? fmt::format("{} accepted", *accepted) : "undecided",
        forfeits == 0
            ? ""
            : fmt::format(", with {} of {} games forfeited", forfeits, match.total().games())));
  }
  if (!std::ranges::all_of(standings.matches(), &MatchResult::has_pairs))
    notes.emplace_back("Elo needs a pair of games, one from each seat.");
  for (const MatchResult& match : standings.matches()) {
    if (match.repeated.count() == 0) continue;
    notes.push_back(
        fmt::format("{} of the {} games of {} against {} repeat earlier ones, move for move or "
                    "mirrored. Intervals, "
                    "Elo, ratings and tests leave them out.",
                    with_commas(2 * match.repeated.count()), with_commas(match.total().games()),
                    standings.name(match.agents[0]), standings.name(match.agents[1])));
  }
  if (const std::vector<std::string> names = agents_without_threats(standings); !names.empty())
    notes.push_back(
        fmt::format("Played without threat search (threats=off): {}.", fmt::join(names, ", ")));
  std::ranges::move(forfeit_notes(standings), std::back_inserter(notes));
  return notes;
}

std::vector<std::string> forfeit_notes(const Standings& standings) {
  std::vector<std::string> notes;
  for (std::size_t agent = 0; agent < standings.agents().size(); ++agent) {
    for (const auto& [reason, count] : standings.agents()[agent].forfeit_reasons)
      notes.push_back(forfeit_note(standings, agent, reason, count));
  }
  return notes;
}

std::vector<std::string> result_warnings(const Standings& standings) {
  std::vector<std::string> warnings;
  for (const AgentResult& agent : standings.agents()) {
    if (agent.late_moves == 0) continue;
    warnings.push_back(fmt::format("{} overran its time in {} of {}, by up to {:.0f} ms.",
                                   agent.name, with_commas(agent.late_moves),
                                   counted(agent.times.count(), "move"),
                                   1000 * agent.longest_overrun));
  }
  for (const MatchResult& match : standings.matches()) {
    if (!match.ended_after) continue;
    warnings.push_back(fmt::format(
        "{} against {} ended after {} of {}: both agents are deterministic and every opening "
        "has been played, so further games would only repeat these. Other openings would give new "
        "ones.",
        standings.name(match.agents[0]), standings.name(match.agents[1]),
        with_commas(match.total().games()),
        counted(standings.schedule().games_per_pairing(), "game")));
  }
  return warnings;
}

std::string results_text(const Standings& standings) {
  std::string text = printable(headline(standings)) + "\n\n" + match_table(standings).text() +
                     "\n" + elo_table(standings).text();
  if (has_ratings(standings))
    text += fmt::format("\n{}{}\n", rating_table(standings).text(), kRatingsExplained);
  text += "\n" + timing_table(standings).text();
  const std::vector<std::string> notes = result_notes(standings);
  if (!notes.empty()) text += "\n";
  for (const std::string& note : notes) text += printable(note) + "\n";
  return text;
}

}  // namespace qubic
