#pragma once

#include <optional>

#include "eval/positions/position_file.h"
#include "eval/tournament/standings.h"
#include "train/config/config.h"
#include "train/learner/custom_network.h"
#include "train/learner/learner.h"
#include "train/report/reported_run.h"
#include "train/run/sizing.h"
#include "train/self_play/shard_player.h"

namespace qubic {

struct TrainingOrder {
  TrainingConfig config;
  Path directory;
  const AgentRegistry& agents;      // For the config's opponents.
  ReferenceFactory make_reference;  // For a config that needs LibTorch.
  int threads = 1;
  std::optional<double> most_seconds;  // The closing tournament may take one more.
  RemotePlayers* remote = nullptr;

  // For a run that is compared with others. It needs no closing tournament, and keeps no iteration
  // whose evaluation was cut short. If it is sized by time, its config already has the sizes, and
  // measuring it does not count as time.
  bool is_compared = false;
  std::vector<TestPosition> graded;  // If given, the run finds none of its own.

  std::optional<Sizing> sizing;  // If given, it overrides the config's sizes.

  CustomNetwork* custom = nullptr;  // For a config that says so. It ends with the run's weights.

  // Those who play the games. It refers to this order.
  ShardCrew crew() const;

  // The config, with what a custom network starts from. Throws InputError if it cannot play.
  TrainingConfig starting_config() const;
};

struct TrainingSummary {
  ReportedRun run;                   // Short of its config's iterations if the time ran out.
  std::optional<Standings> closing;  // Not finished if the time ran out.

  // docs/json.md lists the fields. Its commands begin with `program`.
  Json to_json(const std::string& program) const;
};

// Starts or resumes the run in the order's directory, and ends with a tournament. Throws InputError
// with nothing changed, or Stopped with every finished iteration kept.
TrainingSummary train(const TrainingOrder& order, const Monitor& monitor = {});

}  // namespace qubic
