#pragma once

#include <optional>
#include <string>

#include "play/formats/saved_game.h"
#include "support/system/files.h"

namespace qubic {

// Throws InputError naming the file and line.
SavedGame load_saved_game(const Path& path);

// The file in which a game at the console is saved. It is never one that holds anything else.
class SaveFile {
 public:
  // `loaded` is where the game came from, if anywhere.
  explicit SaveFile(const std::optional<Path>& loaded);

  // The last that was loaded or saved, or empty.
  const Path& path() const { return path_; }

  // Comments in the file stay. Throws InputError or Failure.
  void save(const GameRecord& record, const Path& path);

 private:
  Path path_;
  std::string game_in_it_;
};

}  // namespace qubic
