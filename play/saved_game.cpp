#include "play/saved_game.h"

#include "engine/rules/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/formats/settings.h"

namespace qubic {
namespace {

constexpr std::string_view kGameFormat = "qubic-game";
constexpr int kGameVersion = 1;
constexpr std::array<const char*, 2> kSeatTables{"first", "second"};

}  // namespace

History GameRecord::history(const Game& game) const {
  History history(game, start);
  for (const Turn& turn : turns) history.play(turn.move);
  return history;
}

std::vector<double> GameRecord::move_times(Player seat) const {
  std::vector<double> times;
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    if (mover_of(turn) == seat) times.push_back(turns[turn].seconds);
  }
  return times;
}

std::string GameRecord::to_toml(const Game& game) const {
  std::string toml =
      fmt::format("format = \"{}\"\nversion = {}\ngame = \"{}\"\nstart = \"{}\"\n", kGameFormat,
                  kGameVersion, game.name(), format_position(game, start));
  toml += "moves = [  # Each with the seconds that it took.\n";
  for (const auto& [move, seconds] : turns)
    toml += fmt::format("  \"{} {:.3f}\",\n", format_move(game, move), seconds);
  toml += "]\n";
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    toml += fmt::format("\n[{}]\nplayer = {}\nname = {}\n", kSeatTables[seat],
                        Settings::to_toml(players[seat]), Settings::to_toml(names[seat]));
  }
  return toml;
}

GameRecord GameRecord::load(const Path& path) {
  Settings settings = Settings::load(path);
  const auto text = [&](const std::string& key) {
    std::string value;
    settings.read(key, value);
    if (!settings.has(key))
      throw InputError("{}: missing, so this is not a whole saved game", settings.origin(key));
    return value;
  };
  if (lower_case(text("format")) != kGameFormat)
    throw InputError("{}: not a saved game", settings.origin("format"));
  settings.read_version(kGameVersion);

  const std::string name = text("game");
  const std::string start = text("start");
  const Game game(with_origin(settings.origin("game"), [&] { return Rules::parse(name); }));
  GameRecord record{.rules = game.rules(), .start = with_origin(settings.origin("start"), [&] {
                                             return parse_position(game, start);
                                           })};
  for (std::size_t seat = 0; seat < kSeatTables.size(); ++seat) {
    const std::string player = text(fmt::format("{}.player", kSeatTables[seat]));
    record.players[seat] = lower_case(trim(player)) == kHuman ? std::string(kHuman) : player;
    record.names[seat] = text(fmt::format("{}.name", kSeatTables[seat]));
  }
  std::vector<std::string> moves;
  settings.read("moves", moves);
  settings.finish();

  History history(game, record.start);
  for (const std::string& entry : moves) {
    with_origin(fmt::format("{}: move {}", settings.origin("moves"), record.turns.size() + 1), [&] {
      const std::vector<std::string_view> parts = words(entry);
      if (parts.empty() || parts.size() > 2)
        throw InputError("expected a move and its seconds, got {}", quote(entry));
      history.play(parse_move(game, history.position(), parts[0]));
      record.turns.push_back(
          {history.moves().back(), parts.size() == 2 ? parse_real(parts[1], 0, 1e9) : 0});
    });
  }
  return record;
}

}  // namespace qubic
