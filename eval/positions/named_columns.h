#pragma once

#include <span>

#include "eval/positions/position_file.h"
#include "eval/positions/row_fields.h"

// Files of positions whose header names their columns.

namespace qubic {

// Whether the row is made of names, of which one at least says where the positions are.
bool is_header(const Game& game, const TextRow& row);

// Throws InputError where the header leaves the meaning of a column open.
RowCutter cut_by_header(const Game& game, const TextRow& header, std::span<const TextRow> rows,
                        RowUse use);

}  // namespace qubic
