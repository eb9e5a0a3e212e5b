#include "play/formats/saved_game.h"

#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr FileFormat kGameFormat{"qubic-game", 1};
constexpr std::array<const char*, 2> kSeatTables{"first", "second"};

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

SavedGame decode_saved_game(Settings settings) {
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

}  // namespace qubic
