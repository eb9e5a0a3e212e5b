#include "train/run/timetable.h"

#include <algorithm>
#include <cmath>

namespace qubic {
namespace {

// Shares of the whole time. A drill may end at once, so the training before it gives up only part
// of the drill's share.
constexpr double kShareOfTraining = 0.95;
constexpr double kShareOfDrill = 0.10;
constexpr double kShareOfEvaluations = 0.03;
constexpr double kLeastShareOfClosing = 0.015;
constexpr double kToleratedMiss = 0.01;

constexpr double kPlayingInCostOfGame = 0.8;  // The rest is learning from it.

}  // namespace

double Timetable::seconds_left_to_train(const TrainingConfig& config) const {
  const double share = kShareOfTraining - (config.drill.rounds > 0 ? 0.4 * kShareOfDrill : 0);
  return share * seconds_ - seconds_used();
}

double Timetable::seconds_for_drill() const { return kShareOfDrill * seconds_; }

double Timetable::seconds_for_evaluation(const TrainingConfig& config) const {
  const int every = config.evaluation.every;
  return kShareOfEvaluations * seconds_ / (every > 0 ? std::max(2, config.iterations / every) : 2);
}

double Timetable::seconds_for_closing() const {
  return std::max(seconds_left(), kLeastShareOfClosing * seconds_);
}

int Timetable::closing_simulations(const TrainingConfig& config) const {
  constexpr double kGamesWanted = 40;
  constexpr double kFewestSimulations = 16;
  const int configured = config.evaluation.closing_simulations;
  if (recent_games_ == 0) return configured;
  const double affordable =
      config.self_play.simulations * seconds_for_closing() / (kGamesWanted * seconds_a_game());
  return static_cast<int>(std::min<double>(std::max(affordable, kFewestSimulations), configured));
}

// Games grow longer as the model learns, so the latest iterations count most.
void Timetable::record(double seconds, int games_played, int games_learned) {
  constexpr double kMemory = 0.75;
  recent_seconds_ = kMemory * recent_seconds_ + seconds;
  recent_games_ =
      kMemory * recent_games_ + std::lerp(games_learned, games_played, kPlayingInCostOfGame);
}

std::optional<int> Timetable::better_games(const TrainingConfig& config, int iterations_done,
                                           int first_unplayed) const {
  const int iterations = config.iterations + 1 - first_unplayed;
  if (iterations <= 0) return std::nullopt;
  const double still_to_learn =
      (1 - kPlayingInCostOfGame) *
      static_cast<double>(config.games_in(iterations_done + 1, first_unplayed - 1));
  const double affordable = seconds_left_to_train(config) / seconds_a_game() - still_to_learn;
  const int planned = config.games_in(first_unplayed);
  const double miss = std::abs(affordable - static_cast<double>(planned) * iterations);

  // Far from the end, a small miss is mostly noise, and can be made up later.
  constexpr double kNoise = 0.1;
  if (miss * seconds_a_game() < kToleratedMiss * seconds_ || miss < kNoise * affordable)
    return std::nullopt;
  const auto games = static_cast<int>(
      std::clamp<double>(std::round(affordable / iterations), 1, SelfPlayConfig::kMostGames));
  return games == planned ? std::nullopt : std::optional(games);
}

}  // namespace qubic
