#include "train/rating/rater.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/system/locks.h"
#include "train/rating/pair_player.h"

namespace qubic {

bool Rater::rate_next(StrengthRecord& record, int iterations_done, const Monitor& monitor) {
  const std::vector<int> rated = record.rated_iterations();
  std::optional<int> iteration;
  std::optional<Model> model;
  while (!model) {
    iteration = next_due(rated.back(), iterations_done);
    if (!iteration) return false;
    model = saved_model(*iteration, monitor);
  }
  Stopwatch watch;
  std::vector<int> at_hand;
  std::map<int, Model> earlier;
  for (const int each : rated) {
    if (std::optional<Model> opponent = saved_model(each, monitor)) {
      at_hand.push_back(each);
      earlier[each] = *std::move(opponent);
    }
  }
  if (at_hand.empty()) return false;

  const std::vector<PlannedMatch> plan =
      plan_matches(config_, read_metrics(paths_.metrics()), at_hand, *iteration, most_pairs_);
  int pairs = 0;
  for (const PlannedMatch& planned : plan) pairs += planned.pairs;
  ProgressMeter progress(monitor, fmt::format("rating iteration {}", *iteration), "pairs of games",
                         pairs);
  if (!source_ || game_.rules().has_open_board()) start_openings(*model);
  std::vector<RatingMatch> matches;
  for (const auto& [opponent, its_pairs] : plan) {
    RatingMatch& match =
        matches.emplace_back(play(*model, earlier[opponent], its_pairs, progress, monitor));
    match.iteration = *iteration;
    match.opponent = opponent;
    match.seconds = std::exchange(watch, {}).seconds();
  }
  record.rated_agent = rated_agent(game_, config_, *model).spec;
  record.openings = source_->spec();
  record.matches.insert(record.matches.end(), matches.begin(), matches.end());
  return true;
}

std::optional<int> Rater::next_due(int last_rated, int iterations_done) const {
  std::vector<int> saved = paths_.saved_iterations();
  std::erase_if(saved, [&](int each) {
    return each == 0 || each > iterations_done || unreadable_.contains(each);
  });
  for (int due = last_rated + 1; due <= iterations_done && !saved.empty(); ++due) {
    if (!is_rated(config_, due)) continue;
    const int nearest = std::ranges::min(
        saved, {}, [&](int each) { return std::abs(std::log(static_cast<double>(each) / due)); });
    if (nearest > last_rated) return nearest;
  }
  return std::nullopt;
}

std::optional<Model> Rater::saved_model(int iteration, const Monitor& monitor) {
  if (unreadable_.contains(iteration)) return std::nullopt;
  try {
    return read_model_of_run(paths_.saved_model(iteration), config_).transferred_to(game_.rules());
  } catch (const InputError& error) {
    unreadable_.insert(iteration);
    monitor.note(fmt::format("warning: {}. The ratings go without that model", error.what()));
    return std::nullopt;
  }
}

// On an open board, each model is rated on openings that it finds even itself.
void Rater::start_openings(const Model& judge) {
  source_ = Openings::by_default(game_, derive_seed(config_.seed, SeedUse::kRating),
                                 OpeningJudge::quick(game_, judge, agents_));
  openings_.clear();
  forms_.clear();
  drawn_ = 0;
}

// A small game has only so many openings, and deterministic agents learn nothing from a repeat.
std::span<const History> Rater::openings(int most, const Monitor& monitor) {
  constexpr std::int64_t kMostRepeats = 1000;
  while (std::ssize(openings_) < most && drawn_ < std::ssize(openings_) + kMostRepeats) {
    History opening = source_->for_round(drawn_, monitor);
    ++drawn_;
    if (forms_.insert(game_.symmetries().canonical(opening.position()).position).second)
      openings_.push_back(std::move(opening));
  }
  return std::span(openings_).first(std::min<std::size_t>(most, openings_.size()));
}

RatingMatch Rater::play(const Model& model, const Model& opponent, int pairs,
                        ProgressMeter& progress, const Monitor& monitor) {
  const PairsOrder order{game_, config_, model, opponent, openings(pairs, monitor)};
  RatingMatch match;
  for (const auto& [as_first, as_second] :
       play_pairs(order, {crew_.threads, crew_.remote, {}, &progress, crew_.in_batches}, monitor)) {
    match.games.add(as_first);
    match.games.add(as_second);
    ++match.pairs[2 + static_cast<int>(as_first) + static_cast<int>(as_second)];
  }
  return match;
}

StrengthRecord strength_of_run(const RunPaths& paths, int threads, const Monitor& monitor) {
  constexpr int kMostPairsInMemory = 200;
  const TrainingConfig config = paths.read_config();
  const int done = read_model_of_run(paths.model(), config).iteration;
  StrengthRecord record = paths.read_strength(done);
  if (std::filesystem::exists(paths.strength()) || !config.evaluation.ratings ||
      config.has_custom_network || DirectoryLock::is_held(paths.root))
    return record;
  const Game game(config.game);
  Rater rater(game, config, paths, {threads}, kMostPairsInMemory);
  while (rater.rate_next(record, done, monitor)) {
  }
  return record;
}

}  // namespace qubic
