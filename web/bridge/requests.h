#pragma once

#include "engine/rules/position_reader.h"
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
};

// Each throws InputError.
Json describe_game(const Request& request);
Json describe_position(const Request& request);
Json continue_match(const Request& request);
Json analyze_position(const Request& request);
Json review_moves(const Request& request);
Json find_puzzle(const Request& request);
Json try_puzzle_move(const Request& request);

}  // namespace qubic
