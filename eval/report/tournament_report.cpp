#include "eval/report/tournament_report.h"

#include <fmt/format.h>

#include "engine/notation/notation.h"
#include "eval/report/game_link.h"
#include "eval/report/headline.h"
#include "eval/report/public_names.h"
#include "eval/report/results.h"
#include "support/core/text.h"
#include "support/present/chart.h"
#include "support/present/html.h"

namespace qubic {
namespace {

constexpr std::string_view kTitleStart = "Tournament: ";

Table crosstable(const Standings& standings, const std::vector<std::size_t>& ranking) {
  Table table{{"Row against column"}};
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

void add_ratings(HtmlPage& page, const Standings& standings, const Ratings& ratings) {
  Chart by_rank{.title = "Rating, with 95% intervals", .x_label = "rank", .whole_x = true};
  Chart by_time{.title = "Rating against time per move",
                .x_label = "mean milliseconds a move",
                .logarithmic_x = true};
  for (const std::size_t agent : ratings.strongest_first()) {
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
  page.explanation(std::string(kRatingsExplained) +
                   " They are in Elo, counted from the agent that is marked as the anchor.");
  page.figure(by_rank.svg());
  page.figure(by_time.svg());
  page.table(rating_table(standings));
}

void add_sequential_test(HtmlPage& page, const Standings& standings) {
  Chart chart{.title = "Log-likelihood ratio",
              .x_label = "games",
              .whole_x = true,
              .series = {{"LLR", {{0, 0}}}}};
  for (const auto& [games, llr] : standings.llr_trace())
    chart.series[0].points.push_back({static_cast<double>(games), llr});
  const auto games = static_cast<double>(standings.games_counted());
  chart.series.push_back({"H1 is accepted", {{0, Sprt::kBound}, {games, Sprt::kBound}}});
  chart.series.push_back({"H0 is accepted", {{0, -Sprt::kBound}, {games, -Sprt::kBound}}});
  page.heading("Sequential test");
  page.explanation(
      "A sequential test, or SPRT, plays until the games favour one of two Elo differences, H0 or "
      "H1. The log-likelihood ratio, or LLR, is the evidence for H1 so far, and the test ends when "
      "it reaches either bound.");
  page.figure(chart.svg());
}

Table entrant_table(const Standings& standings) {
  Table table{{"Agent", "Spec"}, 2};
  for (const AgentResult& agent : standings.agents())
    table.rows.push_back({agent.name, agent.spec});
  return table;
}

std::string title_of_game(const Game& game, std::int64_t number, const std::string& first,
                          const std::string& second) {
  constexpr std::size_t kLongestName = 75;  // The page shows 200 letters of a title.
  const auto side = [&](Player player) {
    if (game.rules().wild) return std::string(player == Player::kFirst ? "first" : "second");
    return std::string(letter_of(game, player) == 'x' ? "as X" : "as O");
  };
  return fmt::format("Game {}: {} ({}) against {} ({})", number + 1, shortened(first, kLongestName),
                     side(Player::kFirst), shortened(second, kLongestName), side(Player::kSecond));
}

void add_games(HtmlPage& page, const Standings& standings, const BoardLinks& boards) {
  Table table{{"Game", "First player", "Second player", "Winner", "Plies"}, 4};
  std::vector<std::string> addresses;
  for (const auto& [number, record] : boards.games) {
    if (standings.is_called_off(number)) continue;
    const Schedule::Pairing seated = standings.schedule().slot(number).seated;
    const std::string& first = standings.name(seated[0]);
    const std::string& second = standings.name(seated[1]);
    const std::optional<Outcome> outcome = record.outcome_for(Player::kFirst);
    const std::string winner = outcome == Outcome::kDraw  ? "a draw"
                               : outcome == Outcome::kWin ? first
                                                          : second;
    table.rows.push_back({fmt::format("Game {}", number + 1), first, second,
                          winner + (record.forfeit ? ", by forfeit" : ""),
                          std::to_string(record.plies())});
    addresses.push_back(link_to_game(boards.page, record.history,
                                     title_of_game(record.history.game(), number, first, second)));
  }
  page.heading("Games");
  page.table(table, addresses);
}

}  // namespace

bool is_tournament_report(const Path& file) {
  return title_of_report(file).starts_with(kTitleStart);
}

std::string tournament_report(const Game& game, const Standings& results,
                              std::string_view conditions, const BoardLinks& boards) {
  const Standings standings = with_public_names(results);
  HtmlPage page(std::string(kTitleStart) + game.name());
  page.lead({headline(standings)});
  page.explanation(std::string(kEloExplained) + " " + std::string(kIntervalExplained));
  page.paragraph(fmt::format("{} games{}. {}", with_commas(standings.games_counted()),
                             standings.finished() ? "" : " so far", conditions));
  for (const std::string& note : result_notes(standings)) page.paragraph(note);
  for (const std::string& warning : result_warnings(standings)) page.paragraph(warning);

  const Ratings ratings = standings.ratings();

  page.heading("Crosstable");
  page.explanation(
      "A score is the share of the points, with one for a win and a half for a draw. Each opening, "
      "the moves that a game starts from, is played twice, so that both agents have both sides of "
      "it.");
  page.table(crosstable(standings, ratings.strongest_first()));
  if (has_ratings(standings)) add_ratings(page, standings, ratings);
  if (standings.sprt()) add_sequential_test(page, standings);

  page.heading("Results by seat");
  page.explanation(
      "W-D-L counts the agent's wins, draws and losses, as the first player and as the second. "
      "Distinct counts the games that differ from each other.");
  page.table(match_table(standings));
  page.explanation(
      "Superior is the likelihood that the agent is the stronger of the two. A ply is one move by "
      "one player.");
  page.table(elo_table(standings));

  if (!standings.first_forfeits().empty()) {
    page.heading("Forfeited games");
    page.explanation(
        "An agent forfeits, and so loses, a game in which it gives no legal move in time.");
    page.table(forfeit_table(standings));
  }

  page.heading("Time and game length");
  page.explanation(
      "Times are in milliseconds a move, and p95 is the time that 95% of moves stayed within. "
      "Sims/s counts simulations, the steps of a tree search, in a second.");
  page.table(timing_table(standings));
  Chart lengths{.title = "Games by length",
                .x_label = "plies",
                .whole_x = true,
                .bars = true,
                .series = {{}}};
  for (const auto& [plies, games] : standings.lengths())
    lengths.series[0].points.push_back({static_cast<double>(plies), static_cast<double>(games)});
  page.figure(lengths.svg());
  page.heading("Entrants");
  page.explanation("A spec is the text that names an agent and its options in a command.");
  page.table(entrant_table(standings));
  if (!boards.games.empty()) add_games(page, standings, boards);
  return page.document();
}

}  // namespace qubic
