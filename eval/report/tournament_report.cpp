#include "eval/report/tournament_report.h"

#include <fmt/format.h>

#include "eval/report/results.h"
#include "support/core/text.h"
#include "support/present/chart.h"
#include "support/present/html.h"

namespace qubic {
namespace {

Table crosstable(const Standings& standings, const std::vector<std::size_t>& ranking) {
  Table table{{"Score of the row against the column"}};
  std::vector<std::size_t> rank_of(ranking.size());
  for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
    rank_of[ranking[rank]] = rank;
    table.header.push_back(std::to_string(rank + 1));
    table.rows.emplace_back(ranking.size() + 1)[0] =
        fmt::format("{}. {}", rank + 1, standings.name(ranking[rank]));
  }
  for (const MatchResult& match : standings.matches()) {
    if (match.total().games() == 0) continue;
    const std::size_t one = rank_of[match.agents[0]];
    const std::size_t two = rank_of[match.agents[1]];
    table.rows[one][two + 1] = format_percent(match.total().score());
    table.rows[two][one + 1] = format_percent(1 - match.total().score());
  }
  return table;
}

}  // namespace

std::string tournament_report(const Game& game, const Standings& standings,
                              std::string_view conditions) {
  HtmlPage page("Tournament: " + game.name());
  page.paragraph(fmt::format("{} games{}. {}", with_commas(standings.games_counted()),
                             standings.finished() ? "" : " so far", conditions));
  for (const std::string& note : result_notes(standings)) page.paragraph(note);
  for (const std::string& warning : repetition_warnings(standings)) page.paragraph(warning);

  const Ratings ratings = standings.ratings();
  const std::vector<std::size_t> ranking = ratings.strongest_first();
  page.heading("Crosstable");
  page.table(crosstable(standings, ranking));

  Chart by_rank{.title = "Rating, with 95% intervals", .x_label = "rank", .whole_x = true};
  Chart by_time{.title = "Rating against time per move",
                .x_label = "mean milliseconds a move",
                .logarithmic_x = true};
  for (const std::size_t agent : ranking) {
    const Rating& rating = ratings.agents[agent];
    const auto add_to = [&](Chart& chart, double x) {
      chart.series.push_back(
          {standings.name(agent), {{x, rating.elo, rating.interval().bounds()}}});
    };
    add_to(by_rank, static_cast<double>(by_rank.series.size() + 1));
    if (standings.agents()[agent].times.count() > 0)
      add_to(by_time, 1000 * standings.agents()[agent].times.mean());
  }
  page.heading("Ratings");
  page.figure(by_rank.svg());
  page.figure(by_time.svg());
  page.table(rating_table(standings));

  page.heading("Results by seat");
  page.table(match_table(standings));
  page.table(elo_table(standings));

  page.heading("Time and game length");
  page.table(timing_table(standings));
  Chart lengths{.title = "Games by length",
                .x_label = "plies",
                .whole_x = true,
                .bars = true,
                .series = {{}}};
  for (const auto& [plies, games] : standings.lengths())
    lengths.series[0].points.push_back({static_cast<double>(plies), static_cast<double>(games)});
  page.figure(lengths.svg());
  return page.document();
}

}  // namespace qubic
