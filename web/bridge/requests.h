#pragma once

#include "api/operation/request.h"
#include "engine/notation/position_reader.h"
#include "eval/agents/game_record.h"
#include "play/formats/catalogue.h"
#include "support/core/error.h"

namespace qubic {

struct PageRequest {
  const Json& fields;
  const Game& game;
  const Catalogue& catalogue;
  const Context& context;

  // The fields that are these options of an operation.
  Request with_options(const std::vector<Option>& declared) const {
    Options::Given given;
    for (const Option& option : declared) {
      const Json value = fields.value(option.keyword, Json());
      if (!value.is_null())
        given[std::string(option.name)] = {value.is_string() ? value.get<std::string>()
                                                             : value.dump()};
    }
    return {{declared, given, Options::Spelling::kKeywords}, context};
  }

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
Json describe_game(const PageRequest& request);
Json describe_position(const PageRequest& request);
Json continue_match(const PageRequest& request);
Json analyze_position(const PageRequest& request);
Json review_moves(const PageRequest& request);
Json find_puzzle(const PageRequest& request);
Json try_puzzle_move(const PageRequest& request);
Json export_game(const PageRequest& request);
Json import_game(const Json& fields);

}  // namespace qubic
