#pragma once

#include "engine/rules/position_reader.h"
#include "eval/agents/game_record.h"
#include "support/core/error.h"
#include "web/catalogue.h"

namespace qubic {

struct Request {
  const Json& fields;
  const Game& game;
  const Catalogue& catalogue;
  const AgentRegistry& agents;

  std::string text(const char* field) const { return fields.at(field); }

  // The game so far, from the field `history`.
  History history() const { return read_history(game, text("history")); }

  // With the times of its latest moves, from the field `seconds`.
  GameRecord record() const {
    GameRecord timed{history()};
    for (const double seconds : fields.at("seconds")) timed.costs.push_back({seconds});
    if (timed.costs.size() > timed.plies()) throw InputError("it has more times than moves");
    return timed;
  }
};

// Each throws InputError.
Json describe_game(const Request& request);
Json describe_position(const Request& request);
Json continue_match(const Request& request);
Json analyze_position(const Request& request);
Json review_moves(const Request& request);
Json find_puzzle(const Request& request);
Json try_puzzle_move(const Request& request);
Json export_game(const Request& request);
Json import_game(const Json& fields);

}  // namespace qubic
