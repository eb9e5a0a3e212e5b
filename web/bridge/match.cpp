// A game in play. The page keeps it as JSON, and a session lasts for one request.

#include "engine/notation/notation.h"
#include "play/levels/levels.h"
#include "play/session/remarks.h"
#include "play/session/score.h"
#include "play/session/session.h"
#include "web/bridge/board_json.h"
#include "web/bridge/requests.h"

namespace qubic {
namespace {

constexpr std::array kSeats{Player::kFirst, Player::kSecond};

// A player is "human", a level's number, or "agent" and the number of one that the page carries.
// It is never a spec, since a link names it.
std::string spec_of_player(const PageRequest& request, const std::string& player) {
  if (player == kHuman) return player;
  int number = 0;
  for (const auto& opponent : request.catalogue.opponents_in(request.game.rules())) {
    if (player == fmt::format("agent{}", ++number)) return opponent.spec;
  }
  for (int level = 1; level <= kTopLevel; ++level) {
    if (player == std::to_string(level)) return level_spec(player);
  }
  throw InputError("this page has no player {}", quote(player));
}

GameRecord seated_record_of(const PageRequest& request) {
  GameRecord record = request.record();
  for (const Player seat : kSeats) {
    record.players[index_of(seat)].spec =
        spec_of_player(request, request.fields.at("players").at(side_name(request.game, seat)));
  }
  return record;
}

// What the robot said before each move, or nothing.
std::vector<std::string_view> remarks_of(const GameRecord& record, std::uint64_t seed) {
  Remarks remarks(seed);
  std::vector<std::string_view> said(record.plies());
  for (std::size_t ply = record.opening_plies(); ply < record.plies(); ++ply) {
    if (!record.is_human(record.mover_of(ply))) said[ply] = remarks.next();
  }
  return said;
}

Json match_json(const Session& session, std::uint64_t seed) {
  const GameRecord& record = session.record();
  Json json{{"view", view_json(record.history)},
            {"seconds", Json::array()},
            {"remarks", remarks_of(record, seed)},
            {"unranked", session.why_unranked() ? Json(*session.why_unranked()) : Json()},
            {"score", nullptr},
            {"ranked_win", nullptr}};
  for (const MoveCost& cost : record.costs) json["seconds"].push_back(cost.seconds);
  for (const Player seat : kSeats) {
    if (record.outcome_for(seat) == Outcome::kWin)
      json["score"] = winners_score(record.move_times(seat));
  }
  // The page has no names for people, so it keeps only their wins over robots.
  if (const auto win = session.ranked_win(); win && !record.is_human(other(win->winner))) {
    json["ranked_win"] = {{"loser", side_name(record.game(), other(win->winner))},
                          {"score", win->score},
                          {"turns", win->turns}};
  }
  return json;
}

}  // namespace

Json continue_match(const PageRequest& request) {
  const Game& game = request.game;
  const std::string action = request.text("action");
  const std::uint64_t seed = request.fields.at("seed");
  const GameRecord record = seated_record_of(request);
  const Position position = record.history.position();
  const Player mover = position.mover();
  if (action != "show" && action != "undo" &&
      (record.is_over() || record.is_human(mover) == (action == "reply")))
    throw InputError("it is not that player's turn");

  std::unique_ptr<Agent> agent;
  std::array<Agent*, 2> agents{};
  if (action == "reply") {
    agent = request.context.agents.load(game, record.players[index_of(mover)].spec).create();
    agents[index_of(mover)] = agent.get();
  }
  Session session(record, agents, seed, false);
  if (const Json reason = request.fields.value("unranked", Json()); reason.is_string())
    session.give_up_ranking(reason);
  Json hint;
  if (action == "reply") {
    session.play_agents_move();
  } else if (action == "move") {
    session.play(parse_move(game, position, request.text("move")), request.fields.at("took"));
  } else if (action == "undo") {
    session.undo();
  } else if (action == "hint") {
    const auto [move, value] = session.hint(request.context.agents);
    hint = {{"step", step_json(game, move, mover)}, {"value", format_value(value)}};
  }
  Json json = match_json(session, seed);
  json["hint"] = hint;
  return json;
}

}  // namespace qubic
