#pragma once

#include <string>
#include <vector>

#include "eval/tournament/standings.h"
#include "support/documents/json.h"
#include "support/present/table.h"
#include "support/system/output.h"

namespace qubic {

// "12-3-45", as wins, draws and losses.
std::string counts_text(const OutcomeCounts& counts);

// A match's Elo, and its interval.
std::array<std::string, 2> elo_cells(const PairCounts& pairs);

// For people.
Table match_table(const Standings& standings);
Table elo_table(const Standings& standings);
Table rating_table(const Standings& standings);
Table timing_table(const Standings& standings);
Table forfeit_table(const Standings& standings);

// Two agents need no ratings beside their match's Elo.
bool has_ratings(const Standings& standings);
inline constexpr std::string_view kRatingsExplained =
    "Ratings fit all games and set the first move's worth apart, so they differ from a match's "
    "Elo.";

// Sentences on the sequential test, forfeits, and whatever else the figures rest on.
std::vector<std::string> result_notes(const Standings& standings);
std::vector<std::string> forfeit_notes(const Standings& standings);  // Those on forfeits alone.

// Sentences on overruns, and on matches that ran out of new games.
std::vector<std::string> result_warnings(const Standings& standings);

// What a tournament ends with.
std::string results_text(const Standings& standings);

// For programs.
Json results_json(const Standings& standings);
std::string results_csv(const Standings& standings);

bool is_results_csv(const Path& file);
inline constexpr Purpose kResultsTable{"a tournament's table of results", is_results_csv};

}  // namespace qubic
