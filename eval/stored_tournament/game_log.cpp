#include "eval/stored_tournament/game_log.h"

#include <algorithm>
#include <cmath>

#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "support/core/text.h"
#include "support/formats/json_lines.h"

namespace qubic {
namespace {

constexpr std::int64_t kLargestCount = 10'000'000'000'000'000;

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
    const auto count = [&](const char* key) {
      const auto value = entry.at(key).at(turn).get<std::int64_t>();
      if (value < 0 || value > kLargestCount) throw InputError("damaged: {} is out of range", key);
      return value;
    };
    const auto seconds = [&](const char* key) { return static_cast<double>(count(key)) / 1e9; };
    played.costs.push_back({seconds("nanoseconds"), count("simulations"),
                            entry.contains("overruns") ? seconds("overruns") : 0});
  }
  const auto first_player_outcome =
      static_cast<Outcome>(static_cast<int>(parse_choice(
                               "winner", entry.at("winner").get<std::string>(), winner_names())) -
                           1);
  if (entry.contains("forfeit")) {
    played.forfeit = {first_player_outcome == Outcome::kLoss ? Player::kFirst : Player::kSecond,
                      entry.at("forfeit"), entry.value("forfeit_detail", "")};
  }
  if (played.outcome_for(Player::kFirst) != first_player_outcome) {
    throw InputError("damaged: the moves do not give this result");
  }
  return played;
}

}  // namespace

Json game_log_entry(std::int64_t number, const GameRecord& game) {
  const History& history = game.history;
  Json entry{{"number", number + 1},
             {"first", game.name(Player::kFirst)},
             {"second", game.name(Player::kSecond)},
             {"winner", winner_names()[static_cast<int>(*game.outcome_for(Player::kFirst)) + 1]}};
  if (game.forfeit) entry["forfeit"] = game.forfeit->reason;
  if (game.forfeit && !game.forfeit->detail.empty()) entry["forfeit_detail"] = game.forfeit->detail;
  if (history.start() != Position())
    entry["start"] = format_position(history.game(), history.start());
  entry["moves"] = format_moves(history.game(), history.moves());
  std::vector<std::int64_t> times;
  std::vector<std::int64_t> simulations;
  std::vector<std::int64_t> overruns;
  for (const MoveCost& cost : game.costs) {
    times.push_back(std::llround(1e9 * cost.seconds));
    simulations.push_back(cost.simulations);
    overruns.push_back(std::llround(1e9 * cost.overrun));
  }
  entry["nanoseconds"] = times;
  entry["simulations"] = simulations;
  if (std::ranges::any_of(overruns, std::identity())) entry["overruns"] = overruns;
  return entry;
}

std::uintmax_t read_game_log(const Game& game, const Path& path,
                             const std::function<void(std::int64_t number, GameRecord)>& visit,
                             const Monitor& monitor) {
  return read_json_lines(path, [&](const Json& entry) {
    monitor.throw_if_stopped();
    visit(entry.at("number").get<std::int64_t>() - 1, parse_logged_game(game, entry));
    return true;
  });
}

}  // namespace qubic
