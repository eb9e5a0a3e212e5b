#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/rules/history.h"
#include "support/system/files.h"

// Files of positions: one a line, optionally with a TAB and a list of its best moves. They also
// read after a spreadsheet or an editor has changed the separators, or added quotes or a header.

namespace qubic {

struct TestPosition {
  Position position;
  MoveSet winning;  // Other moves may win too.

  bool operator==(const TestPosition&) const = default;
};

// Where no TAB shows which moves lead to the position and which are listed for it, the file's use
// decides: openings are mostly the former, and tests end in the latter.
enum class RowUse : std::uint8_t { kOpening, kTest };

using OnRow = std::function<void(History start, MoveSet listed)>;

// All throw InputError, naming the line. The game is not over in any row.
void read_rows(const Game& game, std::string_view text, std::string_view file_name, RowUse use,
               const OnRow& on_row);
void read_rows(const Game& game, const Path& path, RowUse use, const OnRow& on_row);
std::vector<TestPosition> read_positions(const Game& game, const Path& path);

std::string format_positions(const Game& game, const std::vector<TestPosition>& positions);

}  // namespace qubic
