#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "eval/openings/openings.h"
#include "train/rating/rating_plan.h"
#include "train/self_play/shard_player.h"
#include "train/stored_run/stored_run.h"
#include "train/stored_run/strength_record.h"

namespace qubic {

// Rates a run's saved models against each other. It reads the run, and writes nothing.
class Rater {
 public:
  static constexpr int kMostPairs = 1000;

  // A custom network needs `agents`, for the openings.
  Rater(const Game& game, const TrainingConfig& config, RunPaths paths, ShardCrew crew,
        int most_pairs = kMostPairs, const AgentRegistry* agents = nullptr)
      : game_(game),
        config_(config),
        paths_(std::move(paths)),
        crew_(std::move(crew)),
        most_pairs_(most_pairs),
        agents_(agents) {}

  // Adds the matches of the next model up to `iterations_done` that is due, and says whether there
  // was one. Where the run did not save that model, the nearest one stands in. Throws Stopped, with
  // the record as it was.
  bool rate_next(StrengthRecord& record, int iterations_done, const Monitor& monitor);

 private:
  std::optional<int> next_due(int last_rated, int iterations_done) const;
  std::optional<Model> saved_model(int iteration, const Monitor& monitor);
  void start_openings(const Model& judge);
  std::span<const History> openings(int most, const Monitor& monitor);
  RatingMatch play(const Model& model, const Model& opponent, int pairs, ProgressMeter& progress,
                   const Monitor& monitor);

  const Game& game_;
  const TrainingConfig& config_;
  RunPaths paths_;
  ShardCrew crew_;
  int most_pairs_;
  const AgentRegistry* agents_;
  std::unordered_set<int> unreadable_;

  // Every match takes its openings from the front of one list, in which no two are alike.
  std::optional<Openings> source_;
  std::vector<History> openings_;
  std::unordered_set<Position, PositionHash> forms_;
  std::int64_t drawn_ = 0;
};

// The run's record. One from a release that kept none is rated now, briefly, in memory.
StrengthRecord strength_of_run(const RunPaths& paths, int threads, const Monitor& monitor);

}  // namespace qubic
