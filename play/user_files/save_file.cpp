#include "play/user_files/save_file.h"

#include "support/core/error.h"
#include "support/core/text.h"
#include "support/formats/comments.h"
#include "support/formats/settings_file.h"
#include "support/system/locks.h"
#include "support/system/output.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

std::string game_in(const Path& file) { return encode_saved_game(load_saved_game(file).record); }

}  // namespace

SavedGame load_saved_game(const Path& path) { return decode_saved_game(load_settings(path)); }

SaveFile::SaveFile(const std::optional<Path>& loaded) : path_(loaded.value_or(Path())) {
  if (loaded && std::filesystem::is_regular_file(path_)) game_in_it_ = game_in(path_);
}

void SaveFile::save(const GameRecord& record, const Path& path) {
  const FileLock lock(path, {});
  std::string text = encode_saved_game(record);
  if (std::error_code unusable; std::filesystem::exists(path, unusable)) {
    if (path_.empty() || real_path(path) != real_path(path_))
      throw InputError("{} exists already; choose another name", quote(path.string()));
    if (game_in(path) != game_in_it_)
      throw InputError("another game has since been saved as {}; choose another name",
                       quote(path.string()));
    text = with_toml_comments_of(read_text_file(path, kMegabyte), text);
  }
  publish_file(path, {"a saved game", [](const Path& file) { return !game_in(file).empty(); }},
               text);
  path_ = path;
  game_in_it_ = game_in(path);
}

}  // namespace qubic
