#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/rules/game.h"
#include "eval/positions/row_fields.h"
#include "support/formats/text_table.h"

// Gomoku's match managers write an opening as offsets from the centre, across and then down. On
// 15x15, "0,0, 1,-1" is h8 i7.

namespace qubic {

// If the openings that `cut` finds in the rows are offsets, a cutter that turns them into moves.
// They are if that `is_asked_for`, or if one of their numbers cannot be a row or a column. Throws
// InputError if they could as well be offsets as not.
std::optional<RowCutter> cut_as_offsets(const Game& game, const std::vector<TextRow>& rows,
                                        std::string_view file_name, const RowCutter& cut,
                                        bool is_asked_for);

}  // namespace qubic
