#pragma once

#include <string>
#include <vector>

#include "eval/tournament/standings.h"
#include "support/formats/json.h"
#include "support/present/table.h"

namespace qubic {

// For people.
Table match_table(const Standings& standings);
Table elo_table(const Standings& standings);
Table rating_table(const Standings& standings);
Table timing_table(const Standings& standings);

// Sentences on the sequential test and on forfeits.
std::vector<std::string> result_notes(const Standings& standings);

// Sentences on matches that were mostly the same few games.
std::vector<std::string> repetition_warnings(const Standings& standings);

// What a tournament ends with.
std::string results_text(const Standings& standings);

// For programs.
Json results_json(const Standings& standings);
std::string results_csv(const Standings& standings);

}  // namespace qubic
