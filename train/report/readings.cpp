#include "train/report/readings.h"

namespace qubic {

std::vector<Reading> readings_of(const MetricsRow& row) {
  std::vector<Reading> readings;
  const auto add_strength = [&](const Strength& strength, int iteration) {
    for (const OpponentScore& match : strength.evaluation.value_or(std::vector<OpponentScore>()))
      readings.push_back({Reading::Kind::kScore, match.opponent, iteration, match.score.share,
                          match.score.interval});
    if (strength.graded_accuracy)
      readings.push_back({Reading::Kind::kAccuracy, "Graded accuracy", iteration,
                          strength.graded_accuracy->share, strength.graded_accuracy->interval});
  };
  const auto add = [&](const char* name, std::optional<double> value) {
    if (value) readings.push_back({Reading::Kind::kOther, name, row.iteration, *value});
  };
  if (row.at_start) add_strength(*row.at_start, 0);
  add_strength(row.strength, row.iteration);
  add("Policy loss, training", row.policy_loss);
  add("Policy loss, held out", row.held_out_policy_loss);
  add("Value loss, training", row.value_loss);
  add("Value loss, held out", row.held_out_value_loss);
  add("First player's points in self-play", row.shard.first_player.score());
  add("Plies in a game of self-play", row.shard.mean_plies);
  return readings;
}

Reading reading_of(const RatedModel& model) {
  return {Reading::Kind::kRating, "Elo gained", model.iteration, model.rating.elo,
          model.rating.interval()};
}

}  // namespace qubic
