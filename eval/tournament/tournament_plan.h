#pragma once

#include <string>
#include <vector>

#include "eval/tournament/tournament.h"
#include "support/formats/json.h"

namespace qubic {

// A tournament's identity: all that its games depend on, without the agents themselves.
struct TournamentPlan {
  static constexpr FileFormat kFormat{"qubic-tournament", 1};

  Rules rules;
  std::uint64_t seed = 0;
  std::int64_t games_per_pairing = 0;
  bool gauntlet = false;
  std::string openings;
  std::uint64_t openings_hash = 0;
  Limits limits;
  std::optional<Sprt> sprt;
  std::size_t anchor = 0;

  // One for each agent.
  std::vector<std::string> names;
  std::vector<std::string> specs;
  std::vector<std::uint64_t> model_hashes;

  static TournamentPlan of(const Game& game, const Tournament& tournament);

  // Throws InputError, or a Json exception for a missing field.
  static TournamentPlan from_json(const Json& stored);
  Json to_json() const;

  Standings empty_standings() const {
    return {names, Schedule(names.size(), gauntlet, games_per_pairing), sprt, anchor};
  }

  // What keeps this plan from going on with an earlier one's games, if anything does.
  std::optional<std::string> conflict_with(const TournamentPlan& earlier) const;

  // A sentence or two for people.
  std::string conditions() const;
};

}  // namespace qubic
