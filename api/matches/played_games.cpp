#include "api/coaching/coach_json.h"
#include "api/coaching/coaching.h"
#include "api/matches/matches.h"
#include "engine/notation/position_reader.h"
#include "eval/stored_tournament/tournament_directory.h"
#include "play/user_files/leaderboard.h"
#include "play/user_files/save_file.h"
#include "support/present/table.h"

namespace qubic {
namespace {

Result run_review(const Request& request) {
  Result result;
  with_game_to_review(request, [&](const History& history) {
    const ReviewJob job(request, history.game());
    result.json = review_json(review_game(history, job.analyst, job.options), job.analyst.spec);
  });
  return result;
}

Result run_leaderboard(const Request& request) {
  const std::string only_game = request.has("game") ? request.rules().name() : "";
  Table table{{"Game", "Opponent", "Player", "Score", "Turns", "Seconds", "Date"}, 3};
  Json scores = Json::array();
  for (const LeaderboardEntry& entry : Leaderboard(user_data_directory()).entries()) {
    if (!only_game.empty() && entry.game != only_game) continue;
    scores.push_back(entry.to_json());
    table.rows.push_back({entry.game, entry.opponent, entry.player,
                          fmt::format("{:.2f}", entry.score), std::to_string(entry.turns),
                          fmt::format("{:.1f}", entry.seconds), entry.date});
  }
  return {{{"scores", scores}},
          scores.empty() ? fmt::format("No {}scores yet. Win a game without undo or hints.\n",
                                       only_game.empty() ? "" : only_game + " ")
                         : table.text()};
}

}  // namespace

Option number_option() {
  return Option::whole("number", "which of the tournament's games, from 1", 1);
}

void with_stored_game(const Request& request, const std::function<void(const GameRecord&)>& use) {
  const Path path = request.operands[0];
  const std::optional<std::int64_t> number = request.whole("number");
  if (StoredTournament::is_at(path)) {
    if (!number) throw InputError("{} is required", request.spelt("number"));
    return use(StoredTournament(path).find_game(*number - 1, request.context.monitor));
  }
  if (number)
    throw InputError("{}: {} holds no tournament", request.spelt("number"), path.string());
  use(load_saved_game(path).record);
}

void with_game_to_review(const Request& request, const std::function<void(const History&)>& use) {
  if (request.has("position") != request.operands.empty())
    throw InputError("give one of: a saved game, a tournament with {}, or {} with moves",
                     request.spelt("number"), request.spelt("position"));
  request.forbid_both("position", "number");
  if (request.has("position")) {
    const Game game(request.rules());
    return use(*request.parsed("position", [&](const std::string& moves) {
      History history = read_history(game, moves);
      if (history.moves().empty()) throw InputError("there are no moves to review");
      return history;
    }));
  }
  with_stored_game(request, [&](const GameRecord& record) {
    if (request.has("game") && request.rules() != record.game().rules())
      throw InputError("{}: the stored game is {}", request.spelt("game"), record.game().name());
    use(record.history);
  });
}

Operation review_operation() {
  std::vector<Option> options = review_options();
  options.insert(options.begin(), {number_option(),
                                   Option::text("position", "MOVES",
                                                "review these moves, or a position and then moves"),
                                   game_option()});
  return {"review",
          "Find a game's mistakes, and where it was lost",
          {"[FILE|DIR]", 0, 1},
          options,
          run_review};
}

Operation leaderboard_operation() {
  return {"leaderboard",
          "Show the best human scores",
          {},
          {Option::text("game", "GAME", "show only this game").suggesting(Rules::named_games())},
          run_leaderboard};
}

}  // namespace qubic
