#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/rules/game.h"
#include "support/formats/text_table.h"

namespace qubic {

// A row of a file of positions, cut into its parts. The moves are not yet read.
struct RowFields {
  std::string start;
  std::string best;
  std::optional<Outcome> value;
  bool has_notes = false;
};

// Cuts any row of the file that it was made for. Throws InputError.
using RowCutter = std::function<RowFields(const TextRow&)>;

// A score as Pascal Pons gives it: a whole number whose sign is the mover's value, and whose size
// counts moves of one side. Nothing if the text is no such number.
std::optional<Outcome> value_of_score(const Game& game, std::string_view text);

// Only games whose moves are single digits have files in his form.
bool has_scored_files(const Game& game);

}  // namespace qubic
