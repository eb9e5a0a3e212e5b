#include "train/report/run_report.h"

#include "eval/report/headline.h"
#include "eval/report/results.h"
#include "support/core/text.h"
#include "support/present/html.h"
#include "train/rating/run_ratings.h"
#include "train/report/opening_policy.h"
#include "train/report/public_runs.h"
#include "train/report/run_charts.h"
#include "train/report/verdict.h"

namespace qubic {
namespace {

void add_verdict(HtmlPage& page, const ReportedRun& run, const Chart& rating) {
  page.lead(verdict_on(run));
  page.figure(rating.svg());
  page.explanation(
      fmt::format("In an iteration, the model plays games against itself, which is self-play, and "
                  "then learns from them. {} {}",
                  kEloExplained, kIntervalExplained));
  if (!rating.spans.empty()) {
    page.explanation(
        "The shaded stretch is the drill. In it the model plays no games, but is tried against "
        "every defence and trained on its mistakes.");
  }
  page.paragraph(run.model.custom
                     ? "In Python, from the folder that holds the run, this makes your network an "
                       "engine that any command can play:"
                     : "From the folder that holds the run, play it with:");
  page.command(command_to_play(run, run.name));
  if (const std::optional<std::string> command = command_to_train_on(run, run.name)) {
    page.paragraph("Train it further with:");
    page.command(*command);
  }
}

void add_rating_tables(HtmlPage& page, const StrengthRecord& record) {
  Table ratings{{"Iteration", "Elo", "95% interval"}, 0};
  for (const auto& [iteration, rating] : ratings_of(record))
    ratings.rows.push_back({std::to_string(iteration), format_elo(rating.elo),
                            iteration == 0 ? "the start" : format_elo(rating.interval())});
  Table matches{{"Iteration", "Against", "W-D-L", "Score"}, 0};
  for (const RatingMatch& match : record.matches)
    matches.rows.push_back({std::to_string(match.iteration), std::to_string(match.opponent),
                            counts_text(match.games), format_percent(match.games.score())});
  page.heading("Ratings");
  page.explanation(
      fmt::format("Each rated model played earlier ones, as the agent {}, from {} openings. Sims "
                  "are simulations, the steps of the tree search for one move, and threats is a "
                  "search for forced wins. "
                  "An opening is the moves that a game starts from, and each was played from both "
                  "sides. The ratings fit all of those games at once. "
                  "They compare this run's models with each other, and not with another run's. "
                  "W-D-L counts wins, draws and losses.",
                  record.rated_agent, record.openings));
  page.table(ratings);
  page.table(matches);
}

void add_closing_tables(HtmlPage& page, const Conclusion& conclusion) {
  Table scores{{"Opponent", "First W-D-L", "Second W-D-L", "Score", "95% interval"}};
  Table elo{{"Opponent", "Elo", "95% interval"}};
  for (const ClosingMatch& match : conclusion.matches) {
    scores.rows.push_back({match.opponent, counts_text(match.as_first),
                           counts_text(match.as_second),
                           format_percent((match.as_first + match.as_second).score()),
                           format_percent(match.interval)});
    const auto [difference, range] = elo_cells(match.pairs);
    if (match.as_second.games() > 0) elo.rows.push_back({match.opponent, difference, range});
  }
  page.paragraph(
      fmt::format("The closing tournament gave these results, as the first player and as the "
                  "second. The model played as {}.",
                  conclusion.agent));
  page.table(scores);
  page.table(elo);
}

void add_opponents(HtmlPage& page, const ReportedRun& run, const std::vector<Chart>& charts) {
  const Conclusion* const conclusion = run.conclusion();
  const bool has_closed = conclusion != nullptr && !conclusion->matches.empty();
  if (!has_closed && charts.empty()) return;
  page.heading("Against fixed opponents");
  page.explanation(
      "Of the built-in opponents, heuristic wins or blocks where it can at once, and threat "
      "searches for forced "
      "wins. A score stops rising once the model wins every game that can be won.");
  if (run.config.grading.positions > 0)
    page.explanation(
        "Graded accuracy is the share of solved test positions in which the model finds a best "
        "move.");
  if (has_closed) add_closing_tables(page, *conclusion);
  if (!charts.empty()) page.paragraph(run.measurement_note(run.name));
  for (const Chart& chart : charts) page.figure(chart.svg());
}

void add_also_games(HtmlPage& page, const ReportedRun& run) {
  Table table{{"Game", "Games", "Positions", "Elo gained", "95% interval"}};
  std::vector<std::pair<std::string, std::string>> figures;
  for (const ReportedRun& other : run.also) {
    const MetricsTotals totals = MetricsTotals::of(other.rows);
    const Rating rating = ratings_of(other.strength).back().rating;
    const bool is_rated = !other.strength.matches.empty();
    const std::string game = other.model.rules.name();
    table.rows.push_back({game, with_commas(totals.games), with_commas(totals.positions),
                          is_rated ? format_elo(rating.elo) : "not rated",
                          is_rated ? format_elo(rating.interval()) : ""});
    const RunCharts charts = RunCharts::of(other);
    std::string svg = is_rated ? charts.rating.svg() : "";
    for (const Chart& chart : charts.progress) svg += chart.svg();
    figures.emplace_back(game, svg);
  }
  page.heading("The other games");
  page.explanation(fmt::format(
      "The same network also learned these games. The rest of this page is about {}. Each game's "
      "Elo compares this run's models in that game alone. Pick a game to see its curves.",
      run.config.game));
  page.table(table);
  page.choice_of_figures(figures);
}

}  // namespace

bool is_training_report(const Path& file) {
  const std::string title = title_of_report(file);
  return title.starts_with("Training run: ") ||
         (!title.empty() && std::isdigit(static_cast<unsigned char>(title[0])) != 0 &&
          title.find(" training run") != std::string::npos);
}

std::string run_report(const ReportedRun& reported) {
  const ReportedRun run = with_public_names(reported);
  const RunCharts charts = RunCharts::of(run);
  Table config{{"Key", run.name}, 2};
  for (const auto& [key, value] : run.config.entries()) {
    if (run.config.is_in_use(key)) config.rows.push_back({key, public_value(key, value)});
  }

  HtmlPage page("Training run: " + run.name);
  add_verdict(page, run, charts.rating);
  if (!run.strength.matches.empty()) add_rating_tables(page, run.strength);
  add_opponents(page, run, charts.strength);
  page.heading("Learning and self-play");
  page.explanation(
      "The network predicts the move to play, its policy, and who will win, its value. A loss is "
      "the error of that prediction, so lower is better. Held-out games are never trained on. A "
      "ply is one move by one player.");
  page.table(runs_table({&run}));
  for (const Chart& chart : charts.progress) page.figure(chart.svg());
  if (!run.also.empty()) add_also_games(page, run);
  if (!run.model.custom) {
    page.heading("Opening policy");
    page.figure(opening_policy("The network's first move, %", run.model));
  }
  page.heading("Config");
  page.table(config);
  return page.document();
}

}  // namespace qubic
