#include "train/report/verdict.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/core/duration.h"
#include "support/core/spec.h"
#include "support/core/text.h"
#include "train/rating/run_ratings.h"

namespace qubic {
namespace {

double seconds_taken(const ReportedRun& run) {
  return MetricsTotals::of(run.rows).seconds + run.strength.rating_seconds();
}

std::string time_in_words(double seconds) {
  if (seconds < 1) return "under a second";
  if (seconds < 100) return counted(std::llround(seconds), "second");
  return seconds < 6000 ? fmt::format("{:.1f} minutes", seconds / 60)
                        : fmt::format("{:.1f} hours", seconds / 3600);
}

std::string whole_percent(double share) {
  // Only a perfect score may read as one.
  const double percent =
      share == 0 || share == 1 ? 100 * share : std::clamp(100 * share, 1.0, 99.0);
  return fmt::format("{:.0f}%", percent);
}

std::string work_done(const ReportedRun& run) {
  const int done = run.model.iteration;
  return fmt::format(
      "This {} run has done {} in {}, with {} of self-play.", run.config.game,
      done < run.config.iterations
          ? fmt::format("{} of its {}", done, counted(run.config.iterations, "iteration"))
          : counted(done, "iteration"),
      time_in_words(seconds_taken(run)), counted(MetricsTotals::of(run.rows).games, "game"));
}

std::string also_learned(const ReportedRun& run) {
  std::int64_t games = 0;
  int rated = 0;
  int gained = 0;
  for (const ReportedRun& other : run.also) {
    games += MetricsTotals::of(other.rows).games;
    if (other.strength.matches.empty()) continue;
    ++rated;
    gained += ratings_of(other.strength).back().rating.interval().low > 0 ? 1 : 0;
  }
  const bool is_one = run.also.size() == 1;
  const std::string work =
      fmt::format("The same network also learned {}, from {} of self-play",
                  is_one ? run.config.also_games[0] : counted(std::ssize(run.also), "other board"),
                  counted(games, "game"));
  if (rated == 0) return work + ".";
  return fmt::format("{}, and {}. The report has the curves.", work,
                     !is_one      ? fmt::format("made a clear gain on {} of them", gained)
                     : gained > 0 ? "made a clear gain there"
                                  : "made no clear gain there");
}

std::string start_in_words(const TrainingConfig& config) {
  if (config.start_from == kGeneralStart) return "the general model";
  return config.start_from.empty() && !config.has_custom_network ? "the untrained model"
                                                                 : "the model that it started from";
}

std::string gain_made(const ReportedRun& run) {
  const auto [iteration, rating] = ratings_of(run.strength).back();
  const Interval interval = rating.interval();
  const std::string start = start_in_words(run.config);
  const std::string subject =
      iteration == run.model.iteration
          ? "It"
          : fmt::format("By iteration {}, the last that was rated, it", iteration);
  if (interval.low > 0)
    return fmt::format(
        "{} gained {:.0f} Elo over {} (95% interval {}). A lead of 100 Elo scores 64%.", subject,
        rating.elo, start, format_elo(interval));
  if (interval.high < 0)
    return fmt::format("{} lost {:.0f} Elo to {} (95% interval {}).", subject, -rating.elo, start,
                       format_elo(interval));
  if (constexpr double kLargeGain = 200; rating.elo > kLargeGain)
    return fmt::format(
        "{} seems to have gained {:.0f} Elo over {}, but the rating games are too few to be sure "
        "(95% interval {}).",
        subject, rating.elo, start, format_elo(interval));
  return fmt::format(
      "{} showed no clear gain on {}: {} Elo (95% interval {}), which the rating games cannot tell "
      "from chance.",
      subject, start, format_elo(rating.elo), format_elo(interval));
}

std::string trend_shown(const RatingMatch& match) {
  constexpr double kNearlyAll = 0.9;
  const std::string result = fmt::format("iteration {} scored {} against iteration {} in {}",
                                         match.iteration, whole_percent(match.games.score()),
                                         match.opponent, counted(match.games.games(), "game"));
  const Trend trend = trend_of(match.pairs);
  const std::string elo = format_elo(estimate_elo(match.pairs).elo);
  if (trend == Trend::kImproving)
    return fmt::format("It was still improving: {}, which is {} Elo.", result, elo);
  if (trend == Trend::kDeclining)
    return fmt::format("It got weaker towards the end: {}, which is {} Elo.", result, elo);
  if (trend == Trend::kLevel) {
    return fmt::format("It had levelled off: {}. A new run with a wider network may get further.",
                       result);
  }
  if (static_cast<double>(match.games.draws) >=
      kNearlyAll * static_cast<double>(match.games.games())) {
    return fmt::format(
        "Nearly all games are drawn, so they cannot show whether it was still improving: "
        "iterations {} and {} drew {} of {}.",
        match.iteration, match.opponent, with_commas(match.games.draws),
        with_commas(match.games.games()));
  }
  return fmt::format("Whether it was still improving is unknown: {}, {}.", result,
                     trend == Trend::kTooOneSided
                         ? "but most of them ended the same way whichever model had which side"
                         : "which is too few to tell");
}

std::string with_forfeits(std::int64_t forfeits) {
  return forfeits > 0 ? ", with " + counted(forfeits, "forfeit") : "";
}

// A closing tournament that was short of time may have searched less, and so have scored less.
std::string lesser_search(const ReportedRun& run, const Conclusion& conclusion) {
  const int usual = run.config.evaluation.closing_simulations;
  if (conclusion.agent.starts_with(fmt::format("model:sims={},", usual))) return "";
  return fmt::format(" To save time, it played those games as {}, and not with {}.",
                     conclusion.agent, counted(usual, "simulation"));
}

// From the closing tournament, or else from the last evaluation.
std::string scores_against_opponents(const ReportedRun& run) {
  std::vector<std::string> scores;
  if (const Conclusion* const conclusion = run.conclusion()) {
    for (const ClosingMatch& match : conclusion->matches) {
      const OutcomeCounts games = match.as_first + match.as_second;
      scores.push_back(fmt::format("{} against {} ({}{})", whole_percent(games.score()),
                                   match.opponent, counted(games.games(), "game"),
                                   with_forfeits(match.forfeits)));
    }
    if (!scores.empty())
      return fmt::format("It scored {}.{}", fmt::join(scores, " and "),
                         lesser_search(run, *conclusion));
  }
  for (std::size_t index = run.rows.size(); index-- > 0;) {
    const auto& row = run.rows[index];
    for (const auto& [opponent, score, forfeits] :
         row.strength.evaluation.value_or(std::vector<OpponentScore>()))
      scores.push_back(fmt::format("{} against {} ({}{})", whole_percent(score.share), opponent,
                                   format_percent(score.interval), with_forfeits(forfeits)));
    if (!scores.empty())
      return fmt::format("At iteration {} it scored {}.", row.iteration,
                         fmt::join(scores, " and "));
  }
  return "";
}

std::string what_is_proved(const ReportedRun& run) {
  if (!run.rows.empty() && run.rows.back().iteration == run.model.iteration &&
      run.rows.back().drill_proved.value_or(false))
    return "It is proved to win as the first player against every defence, even without tree "
           "search.";
  return fmt::format("Nothing is proved of this model yet. {} plays it against every reply.",
                     run.model.custom ? "qubic.audit" : "The command 'audit'");
}

std::string ceiling_reached(Outcome value, const std::string& agent) {
  return fmt::format(
      "It is proved to {} from the empty board, against every reply, as {}. No player can do "
      "better, so the game itself is the ceiling.",
      value == Outcome::kDraw  ? "lose no game on either side"
      : value == Outcome::kWin ? "win as the first player"
                               : "win as the second player",
      agent);
}

// Python reads a JSON string as the same text.
std::string python_text(const std::string& text) {
  std::string line = json_line(Json(text));
  line.pop_back();
  return line;
}

}  // namespace

std::vector<std::string> verdict_on(const ReportedRun& run) {
  std::vector<std::string> sentences{work_done(run)};
  if (run.config.start_from == kGeneralStart) {
    sentences.emplace_back(
        "It started from the shipped general model, whose own training is not in that time. That "
        "model already plays well, so a short run may gain little over it. Set start_from to \"\" "
        "for a run that starts from nothing.");
  }
  const Conclusion* const conclusion = run.conclusion();
  const std::optional<Outcome> perfect_play =
      conclusion != nullptr ? conclusion->perfect_play : std::nullopt;
  if (!run.strength.matches.empty()) {
    sentences.push_back(gain_made(run));
    // At the ceiling, games that show nothing need no excuse.
    const RatingMatch& latest = latest_match(run.strength);
    if (!perfect_play || trend_of(latest.pairs) == Trend::kImproving)
      sentences.push_back(trend_shown(latest));
  }
  if (const std::string scores = scores_against_opponents(run); !scores.empty())
    sentences.push_back(scores);
  sentences.push_back(perfect_play ? ceiling_reached(*perfect_play, run.strength.rated_agent)
                                   : what_is_proved(run));
  if (!run.also.empty()) sentences.push_back(also_learned(run));
  return sentences;
}

std::string command_to_play(const ReportedRun& run, const Path& directory,
                            const std::string& program) {
  const Rules& rules = run.model.rules;
  if (run.model.custom) {
    return fmt::format("qubic.serve(qubic.search_agent(qubic.torch.restore(network, {})), {})",
                       python_text(directory.string()), python_text(rules.name()));
  }
  return fmt::format("{} play{} --agent {}", program,
                     rules == Rules() ? "" : " --game " + shell_word(rules.name()),
                     shell_word("model:file=" + Spec::quote_value(directory.string())));
}

std::optional<std::string> command_to_train_on(const ReportedRun& run, const Path& directory,
                                               const std::string& program) {
  if (run.conclusion() != nullptr && run.conclusion()->perfect_play) return std::nullopt;
  // A bare name could be taken for a shipped config, or for a flag.
  const bool is_plain = directory.has_parent_path() && !directory.string().starts_with('-');
  const std::string path = (is_plain ? directory : "." / directory).string();
  const bool is_finished = run.model.iteration >= run.config.iterations;
  const std::string duration = round_duration(seconds_taken(run));  // Gains come with doublings.
  if (run.model.custom) {
    return fmt::format("qubic.train({}, network=network{}{})", python_text(path),
                       run.config.training.optimiser == "custom" ? ", optimiser=optimiser" : "",
                       is_finished ? ", duration=" + python_text(duration) : "");
  }
  return fmt::format("{} train {}{}", program, shell_word(path),
                     is_finished ? " --for " + duration : "");
}

}  // namespace qubic
