#include "play/saved_game.h"

#include "engine/rules/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/formats/comments.h"
#include "support/formats/settings.h"
#include "support/system/locks.h"
#include "support/system/output.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

constexpr FileFormat kGameFormat{"qubic-game", 1};
constexpr std::array<const char*, 2> kSeatTables{"first", "second"};

std::string game_in(const Path& file) { return encode_saved_game(load_saved_game(file).record); }

}  // namespace

std::string encode_saved_game(const GameRecord& record) {
  const Game& game = record.game();
  std::string toml = fmt::format("format = \"{}\"\nversion = {}\ngame = \"{}\"\nstart = \"{}\"\n",
                                 kGameFormat.name, kGameFormat.version, game.name(),
                                 format_position(game, record.history.start()));
  toml += "moves = [  # Each with the seconds that it took.\n";
  for (std::size_t ply = 0; ply < record.plies(); ++ply) {
    toml += fmt::format("  \"{} {:.3f}\",\n", format_move(game, record.history.moves()[ply]),
                        record.cost_of(ply).seconds);
  }
  toml += "]\n";
  for (std::size_t seat = 0; seat < kSeatTables.size(); ++seat) {
    toml += fmt::format("\n[{}]\nplayer = {}\nname = {}\n", kSeatTables[seat],
                        Settings::to_toml(record.players[seat].spec),
                        Settings::to_toml(record.players[seat].name));
  }
  return toml;
}

SavedGame load_saved_game(const Path& path) {
  Settings settings = Settings::load(path);
  const auto text = [&](const std::string& key) {
    std::string value;
    settings.read(key, value);
    if (!settings.has(key))
      throw InputError("{}: missing, so this is not a whole saved game", settings.origin(key));
    return value;
  };
  const std::string format = text("format");
  with_origin(settings.origin("format"), [&] { kGameFormat.check_name(format); });
  settings.read_version(kGameFormat);

  const std::string name = text("game");
  const std::string start = text("start");
  auto game = std::make_unique<const Game>(
      with_origin(settings.origin("game"), [&] { return Rules::parse(name); }));
  GameRecord record{History(
      *game, with_origin(settings.origin("start"), [&] { return parse_position(*game, start); }))};
  for (std::size_t seat = 0; seat < kSeatTables.size(); ++seat) {
    const std::string player = text(fmt::format("{}.player", kSeatTables[seat]));
    record.players[seat].spec = keyword(player) == kHuman ? std::string(kHuman) : player;
    record.players[seat].name = text(fmt::format("{}.name", kSeatTables[seat]));
  }
  std::vector<std::string> moves;
  settings.read("moves", moves);
  settings.finish();

  for (const std::string& entry : moves) {
    with_origin(fmt::format("{}: move {}", settings.origin("moves"), record.plies() + 1), [&] {
      const std::string plain = plain_spaces(entry);
      const std::vector<std::string_view> parts = words(plain);
      if (parts.empty() || parts.size() > 2)
        throw InputError("expected a move and its seconds, got {}", quote(entry));
      record.add(parse_move(*game, record.history.position(), parts[0]),
                 {parts.size() == 2 ? parse_real(parts[1], 0, 1e9) : 0});
    });
  }
  return {std::move(game), std::move(record)};
}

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
