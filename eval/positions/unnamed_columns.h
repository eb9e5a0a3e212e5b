#pragma once

#include <span>

#include "eval/positions/position_file.h"
#include "eval/positions/row_fields.h"

// Files of positions that have no header. The shape of the rows decides what they mean, and never
// which reading happens to be legal, so a slip in one row cannot change how the others are read.

namespace qubic {

// The cutter refuses a row whose shape leaves two readings.
RowCutter cut_by_shape(const Game& game, std::span<const TextRow> rows, RowUse use);

// For Pascal Pons' rows: moves whose digits run together, and a score.
RowCutter cut_as_scored(const Game& game);

}  // namespace qubic
