#pragma once

#include <string_view>
#include <vector>

#include "engine/rules/game.h"
#include "eval/positions/row_fields.h"
#include "support/formats/text_table.h"

// Gomoku's match managers write an opening as offsets from the centre, across and then down. On
// 15x15, "0,0, 1,-1" is h8 i7.

namespace qubic {

// Whether the rows are pairs of numbers, one of which cannot be a row or a column. Throws
// InputError if they could as well be offsets as not.
bool must_be_offsets(const Game& game, const std::vector<TextRow>& rows,
                     std::string_view file_name);

// Takes any titles off the rows, and says how to read the rest.
RowCutter cut_as_offsets(const Game& game, std::vector<TextRow>& rows);

}  // namespace qubic
