#pragma once

#include <deque>
#include <optional>

#include "support/system/locks.h"
#include "train/report/event_log.h"
#include "train/run/game_folder.h"

namespace qubic {

// A run that this process owns. The metrics grow by a line, and every other file appears by rename.
// The checkpoint's rename commits an iteration: whatever a killed run wrote beyond it is either
// reused or written again.
class RunDirectory {
 public:
  // Starts a run, or resumes the one that is there. Throws InputError, with nothing
  // changed, if the directory holds something else, is in use, or does not fit the config.
  RunDirectory(const Path& root, const TrainingConfig& config, const Monitor& monitor);

  const RunPaths& paths() const { return paths_; }
  const Checkpoint& checkpoint() const { return checkpoint_; }
  const TrainingConfig& config() const { return config_; }
  const StrengthRecord& strength() const { return folders_[0].strength(); }

  // One for each of the config's games, in its order.
  const std::deque<GameFolder>& folders() const { return folders_; }

  // For the sizes of iterations that have no games yet.
  void change_config(TrainingConfig config);

  void publish_strength(std::size_t game, StrengthRecord record);
  void publish_report() const;

  // With a row for each game.
  void commit(const Checkpoint& checkpoint, std::span<const MetricsRow> rows, bool keep_model);

 private:
  void resume();
  void publish_config() const;
  void refuse_users_model() const;
  void delete_old_shards() const;

  TrainingConfig config_;
  RunPaths paths_;
  std::optional<DirectoryLock> lock_;
  Checkpoint checkpoint_;
  std::deque<GameFolder> folders_;
  std::optional<EventLog> events_;
};

}  // namespace qubic
