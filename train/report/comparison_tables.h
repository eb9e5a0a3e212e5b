#pragma once

#include "support/documents/json.h"
#include "train/report/run_groups.h"

// The figures of groups of runs, for people and for programs. Only the curves hold times.

namespace qubic {

Table final_figures_table(const Comparison& comparison);
Table group_matches_table(const Comparison& comparison);

// With a row for each group's each measure: at every iteration, or at the last.
enum class CurvePart : std::uint8_t { kWhole, kEnd };
std::string curves_csv(const Comparison& comparison, CurvePart part);
std::string matches_csv(const Comparison& comparison);

bool is_comparison_csv(const Path& file);

// docs/json.md lists the fields.
Json comparison_json(const Comparison& comparison);

}  // namespace qubic
