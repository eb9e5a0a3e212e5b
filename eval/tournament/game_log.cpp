#include "eval/tournament/game_log.h"

#include <cmath>
#include <fstream>

#include "engine/rules/notation.h"
#include "support/core/text.h"
#include "support/formats/json.h"

namespace qubic {
namespace {

// By the first player's outcome, from a loss to a win.
std::vector<std::string> winner_names() { return {"second", "none", "first"}; }

GameRecord parse_logged_game(const Game& game, const Json& entry) {
  const std::string start = entry.value("start", "");
  GameRecord played{History(game, start.empty() ? Position() : parse_position(game, start))};
  play_moves(played.history, entry.at("moves").get<std::string>());
  const Json& times = entry.at("nanoseconds");
  if (times.size() > played.history.moves().size())
    throw InputError("damaged: more times than moves");
  for (std::size_t turn = 0; turn < times.size(); ++turn) {
    played.costs.push_back(
        {times.at(turn).get<double>() / 1e9, entry.at("simulations").at(turn).get<std::int64_t>()});
  }
  const auto first_player_outcome =
      static_cast<Outcome>(static_cast<int>(parse_choice(
                               "winner", entry.at("winner").get<std::string>(), winner_names())) -
                           1);
  if (entry.contains("forfeit")) {
    played.forfeit = {first_player_outcome == Outcome::kLoss ? Player::kFirst : Player::kSecond,
                      entry.at("forfeit")};
  }
  if (played.outcome_for(Player::kFirst) != first_player_outcome) {
    throw InputError("damaged: the moves do not give this result");
  }
  return played;
}

}  // namespace

std::string game_log_line(std::int64_t number, const GameRecord& game) {
  const History& history = game.history;
  Json entry{{"number", number + 1},
             {"first", game.name(Player::kFirst)},
             {"second", game.name(Player::kSecond)},
             {"winner", winner_names()[static_cast<int>(*game.outcome_for(Player::kFirst)) + 1]}};
  if (game.forfeit) entry["forfeit"] = game.forfeit->reason;
  if (history.start() != Position())
    entry["start"] = format_position(history.game(), history.start());
  entry["moves"] = format_moves(history.game(), history.moves());
  std::vector<std::int64_t> times;
  std::vector<std::int64_t> simulations;
  for (const MoveCost& cost : game.costs) {
    times.push_back(std::llround(1e9 * cost.seconds));
    simulations.push_back(cost.simulations);
  }
  entry["nanoseconds"] = times;
  entry["simulations"] = simulations;
  return json_line(entry);
}

std::uintmax_t read_game_log(const Game& game, const Path& path,
                             const std::function<void(std::int64_t number, GameRecord)>& visit,
                             const Monitor& monitor) {
  std::ifstream file(path, std::ios::binary);
  std::uintmax_t bytes = 0;
  std::string line;
  for (std::int64_t number = 1; std::getline(file, line) && !file.eof(); ++number) {
    monitor.throw_if_stopped();
    bytes += line.size() + 1;
    if (trim(line).empty()) continue;
    reading_json(fmt::format("{}:{}", path.string(), number), [&] {
      const Json entry = parse_json_object(line);
      visit(entry.at("number").get<std::int64_t>() - 1, parse_logged_game(game, entry));
    });
  }
  return bytes;
}

}  // namespace qubic
