#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/rules/history.h"
#include "support/system/files.h"

// Files of positions, one to a row, in the grammar of docs/games.md. A header says what each column
// holds. Without one, only a few shapes of row are read, and any other is refused.

namespace qubic {

struct TestPosition {
  Position position;
  MoveSet winning;               // Other moves may win too.
  std::optional<Outcome> value;  // For the mover, where the file says it.

  bool operator==(const TestPosition&) const = default;
};

enum class RowUse : std::uint8_t { kOpening, kOpeningInOffsets, kTest, kBook };

struct PositionRow {
  History start;
  MoveSet best;
  std::optional<Outcome> value;  // For the mover.
  bool has_notes = false;
};

using OnRow = std::function<void(PositionRow)>;

// All throw InputError, naming the line. The game is not over in any row.
void read_rows(const Game& game, std::string_view text, std::string_view file_name, RowUse use,
               const OnRow& on_row);
void read_rows(const Game& game, const Path& path, RowUse use, const OnRow& on_row);
std::vector<TestPosition> read_positions(const Game& game, const Path& path);

std::string format_positions(const Game& game, const std::vector<TestPosition>& positions);

}  // namespace qubic
