#pragma once

#include <map>
#include <string>
#include <vector>

#include "eval/tournament/tournament.h"
#include "support/documents/json.h"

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
  bool shuffled = false;
  Limits limits;
  std::optional<Sprt> sprt;
  std::size_t anchor = 0;

  // One for each agent.
  std::vector<std::string> names;
  std::vector<std::string> specs;
  std::vector<std::uint64_t> model_hashes;

  std::map<std::string, std::uint64_t> engine_files;  // With their checksums.
  std::vector<std::string> qubic_versions;            // Those that have played its games, in order.
  std::vector<std::string> changes;  // Sentences on what has changed between its games.

  // The rounds of each match that ran out of new games, by its place in the schedule.
  std::map<std::size_t, std::int64_t> ended_matches;

  static TournamentPlan of(const Game& game, const Tournament& tournament);

  // Throws InputError, or a Json exception for a missing field.
  static TournamentPlan from_json(Json stored);
  Json to_json() const;

  Standings empty_standings() const;

  // Takes in the matches that have ended early, and says whether any is news.
  bool note_ended_matches(const Standings& standings);

  // What keeps this plan from going on with an earlier one's games, if anything does.
  std::optional<std::string> conflict_with(const TournamentPlan& earlier) const;

  // Which model or engine is no longer as it was, if any is.
  std::optional<std::string> changed_agent(const TournamentPlan& earlier) const;

  // A sentence or two for a report, which holds no path.
  std::string conditions() const;
};

}  // namespace qubic
